- id: opgen-build-check
  name: opgen build --check
  description: Fails if a spec has a mistake, or if the generated code is out of date.
  entry: opgen build --check
  language: python
  pass_filenames: false
  # A deleted spec makes files stale too, and no list of changed files holds it.
  always_run: true
