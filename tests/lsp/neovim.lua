-- Edits the open spec as a user would, and prints what Neovim then has, as JSON.
local function wait_for(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end, 20), "no diagnostics")
end

local function ask(method, line, column)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local client = vim.lsp.get_clients({ name = "opgen" })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, params, 60000, 0).result
end

local seen = {}
wait_for(1)
local slip = vim.diagnostic.get(0)[1]
seen.marked = vim.api.nvim_buf_get_text(0, slip.lnum, slip.col, slip.end_lnum, slip.end_col, {})[1]
vim.api.nvim_win_set_cursor(0, { slip.lnum + 1, slip.col })
vim.lsp.buf.code_action({ apply = true })
wait_for(0)
seen.fixed = vim.api.nvim_get_current_line()
seen.hover = ask("textDocument/hover", 5, 9).contents.value
seen.definition = ask("textDocument/definition", slip.lnum + 1, slip.col).range.start.line
seen.completions = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion", slip.lnum + 1, slip.col).items)
vim.cmd("silent write")
wait_for(1)
seen.saved = vim.diagnostic.get(0)[1].message
io.stdout:write(vim.json.encode(seen))
