"""The language server. Only `server` and `positions` speak the protocol."""
