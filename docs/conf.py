"""The site. Build it with `sphinx-build -W docs docs/_build`."""

import sys
from pathlib import Path

from jupyter_client import AsyncKernelManager

import tidyreg

sys.path.insert(0, str(Path(__file__).parent / "extensions"))

project = html_title = "tidyreg"
release = tidyreg.__version__

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_design",
    "mathml",
    "methods",
    "public_names",
    "vignette_pages",
]
exclude_patterns = ["_build", "**.ipynb"]

myst_enable_extensions = ["colon_fence", "dollarmath"]
myst_dmath_allow_digits = myst_dmath_allow_space = False
myst_heading_anchors = 3
smartquotes_action = "D"

nb_execution_mode = "force"
nb_execution_raise_on_error = True
nb_execution_timeout = 120
nb_merge_streams = True
nb_render_image_options = {"alt": "A plot drawn by the Python above"}
nb_output_stderr = "warn"
# A kernel warns when its connection is not encrypted, and myst-nb has no setting for that.
AsyncKernelManager.transport_encryption = "auto"

default_role = "code"
add_module_names = False
autodoc_typehints = "none"
autodoc_preserve_defaults = True
napoleon_use_param = napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
html_math_renderer = "mathml"
