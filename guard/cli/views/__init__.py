"""How the things that several commands show are laid out."""
