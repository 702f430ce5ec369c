"""YAML files read into validated models, with `file:line` and the mend in every error."""
