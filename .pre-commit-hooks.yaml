- id: guard
  name: guard
  description: Stop a commit that brings back what the project decided against.
  entry: guard check --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
