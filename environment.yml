# Snakemake is not on conda-forge, so only Python comes from there.
name: tennis-markov
channels:
  - conda-forge
dependencies:
  - python=3.15
  - pip
  - pip:
      - --requirement requirements.lock
      - --editable .
