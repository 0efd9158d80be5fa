"""JupyterHub for one class on one Linux server. Run it as root, as docs/hosting.md describes."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 - JupyterHub provides it

# Only this machine can connect. Passwords must not cross a network in the clear, so open it up with these three lines:
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
# c.JupyterHub.bind_url = "https://:443"
# c.JupyterHub.ssl_cert = "/etc/letsencrypt/live/hub.example.org/fullchain.pem"
# c.JupyterHub.ssl_key = "/etc/letsencrypt/live/hub.example.org/privkey.pem"

# Members of this Unix group log in with their Unix passwords. There is no administrator, who could open their servers.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"course"}
c.Authenticator.delete_invalid_users = True
advice = "Type the login from your teacher, in small letters.<br>请输入老师发给你的账号和密码，字母一律小写。"
c.JupyterHub.template_vars = {"announcement_login": advice}

state = Path("/var/lib/course-hub")
state.mkdir(mode=0o700, exist_ok=True)
c.JupyterHub.db_url = f"sqlite:///{state}/jupyterhub.sqlite"
c.JupyterHub.cookie_secret_file = f"{state}/cookie_secret"
c.ConfigurableHTTPProxy.pid_file = f"{state}/proxy.pid"

# Each server runs under its student's own account. This command sets up their folder first.
c.Spawner.cmd = [sys.executable, "-P", "-m", "course_lib.launcher.hub"]
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    "OMP_NUM_THREADS": "1",  # or every student's NumPy and scikit-learn would take all the cores
    "OPENBLAS_NUM_THREADS": "1",
}
c.Spawner.http_timeout = 300  # seconds: a whole class logs in at once
c.JupyterHub.shutdown_on_logout = True

LANGUAGES = {"en": "English", "zh": "中文"}


def language_form(spawner):
    """The student's last choice is ticked or, the first time, their browser's language."""
    browser = spawner.handler.request.headers.get("Accept-Language", "") if spawner.handler else ""
    last_choice = spawner.orm_spawner.user_options or {}
    ticked = last_choice.get("language", "zh" if browser.startswith("zh") else "en")
    form = "<p>Choose your language, then press Start. 请选择语言，再点 Start。</p>"
    for code, name in LANGUAGES.items():
        button = f'<input type="radio" name="language" value="{code}" {"checked" if code == ticked else ""}>'
        form += f'<label class="d-block fs-4">{button} {name}</label>'
    return form


def apply_language(spawner, options):
    spawner.environment["COURSE_LANGUAGE"] = str(options.get("language", ""))


c.Spawner.options_form = language_form
c.Spawner.options_from_form = "simple"
c.Spawner.apply_user_options = apply_language
