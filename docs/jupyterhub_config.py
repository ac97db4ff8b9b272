# JupyterHub for a class that uses puzzlelab. See classroom.md.
c = get_config()  # noqa: F821

# Passwords cross this port in the clear. Keep it on loopback behind a proxy that
# speaks HTTPS, or open it to the network and set ssl_cert and ssl_key.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Each student logs in to a Unix account of their own, and works in its home.
c.JupyterHub.authenticator_class = "pam"
c.JupyterHub.spawner_class = "localprocess"
c.PAMAuthenticator.allowed_groups = {"students", "teachers"}
c.PAMAuthenticator.admin_groups = {"teachers"}

# Each gets a copy of the lessons. Since init overwrites nothing, their work stays.
c.Spawner.cmd = ["sh", "-c", 'puzzlelab init "$HOME/puzzlelab"; exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.default_url = "/lab/tree/puzzlelab/examples/notebooks/tour.ipynb"
c.Spawner.args = [
    "--MappingKernelManager.default_kernel_name=puzzlelab",
    # An hour after its tab was closed, an idle kernel gives its memory back.
    "--MappingKernelManager.cull_idle_timeout=3600",
]

# A whole class logs in within the same minute.
c.Spawner.http_timeout = 120
c.Spawner.start_timeout = 120
