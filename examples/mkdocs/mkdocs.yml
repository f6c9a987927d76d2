# Put kernel-trick.js in docs/, and run `mkdocs serve`.
site_name: Notes on kernels
# Instant navigation needs the site's address.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
extra_javascript:
  - kernel-trick.js
theme:
  name: material
  font: false
  features:
    - navigation.instant
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
