"""The hook's client, the resident process that answers it, and the HTTP server.

`hook`, `client`, `locating` and `channel` run at every tool call. They import only what Python has built in.
"""
