// The memory of one call.
#include <algorithm>

#include "big_int.h"
#include "internal.h"

namespace opinfer::runtime {

struct Arena::Block {
  alignas(Value) Block *older;
};

namespace {

// Under the address sanitizer each allocation is a block of its own, so that overruns show.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kBlockBytes = 0;
#else
constexpr std::size_t kBlockBytes = 32768;
#endif

}  // namespace

Arena::Arena() {
  now_ = {first_, first_ + std::min(sizeof(first_), kBlockBytes), nullptr};
}

Arena::~Arena() {
  if (now_.block != nullptr) Rewind({nullptr, nullptr, nullptr});
}

void Arena::AddBlock(std::size_t bytes) {
  const std::size_t room = std::max(bytes, kBlockBytes);
  auto *start = static_cast<unsigned char *>(::operator new(sizeof(Block) + room));
  now_ = {start + sizeof(Block), start + sizeof(Block) + room, new (start) Block{now_.block}};
}

void Arena::Rewind(const Mark &mark) {
  while (now_.block != mark.block) ::operator delete(std::exchange(now_.block, now_.block->older));
  now_ = mark;
}

Value KeepOnly(Arena &arena, const Arena::Mark &mark, Value value) {
  if (value.kind() == Value::Kind::kBig) {
    const BigInt copy(value);
    arena.Rewind(mark);
    return copy.ToValue();
  }
  if (!value.is_seq() && !value.open_dim()) arena.Rewind(mark);
  return value;
}

}  // namespace opinfer::runtime
