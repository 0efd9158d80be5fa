"""Give everyone on a class list a Unix account for the hub, with a private home and a random password. Run as root."""

import argparse
import csv
import grp
import os
import pwd
import re
import secrets
import subprocess
import sys
from pathlib import Path

from course_lib.errors import InputError
from course_lib.grading.roster import read_roster
from course_lib.language import LANGUAGES, tr, use_language

GROUP = "course"  # as in jupyterhub_config.py
PASSWORDS = Path("/var/lib/course-hub/passwords.csv")
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike


def login_for(student: str) -> str:
    """JupyterHub needs a login in small letters, and Linux wants a letter first."""
    login = student.partition("@")[0].lower()
    login = f"s{login}" if login[:1].isdigit() else login
    if not re.fullmatch(r"[a-z][a-z0-9._-]{0,31}", login):
        raise InputError(
            tr(
                f"The ID {student} cannot be a login. Use up to 31 English letters and digits.",
                f"学号 {student} 不能用作账号。请只用英文字母和数字，最多 31 个。",
            )
        )
    return login


def missing_accounts(students: list[str]) -> dict[str, str]:
    """The student behind each login that has yet to be made."""
    owners: dict[str, str] = {}
    for student in students:
        login = login_for(student)
        if (other := owners.setdefault(login, student)) != student:
            raise InputError(
                tr(
                    f"{other} and {student} would share the login {login}.",
                    f"{other} 和 {student} 的账号都是 {login}。",
                )
            )
    groups = {group.gr_name: group.gr_mem for group in grp.getgrall()}
    missing = {login: student for login, student in owners.items() if login not in groups.get(GROUP, [])}
    in_use = {GROUP, *groups, *(account.pw_name for account in pwd.getpwall())}
    if taken := ", ".join(login for login in missing if login in in_use):
        raise InputError(
            tr(
                f"Already in use on this server: {taken}. Change the ID or, if the account is that person's own, "
                f"let it in with: usermod --append --groups {GROUP} LOGIN",
                f"这台服务器上已有同名的账号或用户组：{taken}。请换一个学号；如果账号正是本人的，"
                f"可运行：usermod --append --groups {GROUP} 账号",
            )
        )
    return missing


def add_account(login: str, student: str) -> None:
    password = "-".join("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(3))
    private_home = ["--create-home", "--key", "HOME_MODE=0700", "--user-group"]
    subprocess.run(["useradd", *private_home, "--groups", GROUP, "--shell", "/bin/bash", login], check=True)
    with PASSWORDS.open("a", encoding="utf-8", newline="") as file:
        if not file.tell():
            csv.writer(file).writerow(["id", "login", "password"])
        csv.writer(file).writerow([student, login, password])
    subprocess.run(["chpasswd"], input=f"{login}:{password}\n", encoding="utf-8", check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roster", type=Path, help="the class list that `course release` takes")
    parser.add_argument("others", nargs="*", metavar="LOGIN", help="more people, such as yourself")
    parser.add_argument("--encoding", help="of the class list, if you are asked for it")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the messages")
    args = parser.parse_args()
    use_language(args.lang)
    if os.geteuid() != 0:
        raise InputError(tr("Making accounts needs root. Use sudo.", "创建账号需要 root 权限，请加上 sudo。"))
    missing = missing_accounts([*read_roster(args.roster, args.encoding), *args.others])
    os.umask(0o077)
    PASSWORDS.parent.mkdir(exist_ok=True)
    subprocess.run(["groupadd", "--force", GROUP], check=True)
    for login, student in missing.items():
        add_account(login, student)
    print(
        tr(f"New accounts: {len(missing)}. Passwords: {PASSWORDS}", f"新建账号 {len(missing)} 个。密码见 {PASSWORDS}")
    )


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError, subprocess.CalledProcessError) as problem:
        sys.exit(str(problem))
