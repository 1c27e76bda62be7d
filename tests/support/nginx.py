"""The recipe in docs/hosting.md, run on loopback with a self-signed certificate."""

import re
import shutil
import ssl
import subprocess

from tests.support.server import ROOT, SeededServer, free_port, wait_for_port

_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=127.0.0.1 "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
# What Debian's nginx.conf has around the recipe, including its logs, which hold every address that reaches them.
_MAIN = """daemon off; master_process off; pid nginx.pid; error_log main-error.log; events {{}}
http {{ access_log main-access.log; {temporary} {recipe} }}"""


def find_nginx():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


class Site:
    """Oddsmith behind nginx. Use in a `with` block."""

    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.origin = f"https://127.0.0.1:{self.port}"
        page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8").replace("https://school.example", self.origin)
        settings = dict(re.findall(r"^export ODDSMITH_(\w+)=(\S+)$", page, re.M))
        self.server = SeededServer(folder / "data", **settings)
        recipe = re.search(r"```nginx\n(.*?)```", page, re.S)[1]
        for written, here in {
            "127.0.0.1:8000": f"127.0.0.1:{self.server.port}",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "server_name school.example": "server_name 127.0.0.1",
            "/etc/ssl/oddsmith": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            assert written in recipe
            recipe = recipe.replace(written, here)
        assert recipe.count("listen ") == recipe.count("listen 127.0.0.1:")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(_MAIN.format(temporary=temporary, recipe=recipe))
        subprocess.run(_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def __enter__(self):
        self.server.launch()
        self._nginx = subprocess.Popen([find_nginx(), "-p", self.folder, "-c", "nginx.conf"])
        try:
            self.server.wait()
            wait_for_port(self.port, self._nginx)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._nginx.terminate()
        self._nginx.wait()
        self.server.kill()

    def logs(self):
        return "".join(path.read_text() for path in sorted(self.folder.rglob("*.log")))
