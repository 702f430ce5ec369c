"""The Model Context Protocol as raw JSON-RPC: a proxy in front of any server, and the guard's own server."""
