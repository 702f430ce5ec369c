"""From findings to a verdict, and the `Guard` facade."""
