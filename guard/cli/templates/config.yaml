# The guard's settings. Every key is optional, and the values shown are the defaults.
version: 1

# mode: enforce     # shadow logs what would be refused, and refuses nothing
# on_error: block   # flag lets a call run when no verdict can be had
# model: on         # off, a model's name, or a folder that holds one
# sources: []       # more decision files: paths, folders or globs
