# For conda, mamba and Binder. Run from this folder: conda env create -f environment.yml
name: evaluating-classifiers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - numpy>=2.0
  - pandas>=2.2.2
  - scikit-learn>=1.5.2
  - pip
  - pip:
      - -e .
