import errno
import json
import plistlib
import shlex
import sys
from configparser import RawConfigParser
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from overkill_bridge.cli import install, overkill, shortcut
from overkill_vtt.foundry import package_files


def run(*arguments):
    return CliRunner().invoke(overkill, ["install", *map(str, arguments)])


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """On Windows, platformdirs asks the system and not the environment, so its answers are replaced too."""
    home = tmp_path / "home"
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setenv("APPDATA", str(home / "Roaming"))
    monkeypatch.setattr(install, "user_data_path", lambda name, appauthor: home / "data" / name)
    monkeypatch.setattr(shortcut, "user_data_path", lambda: home / "data")
    monkeypatch.setattr(shortcut, "user_config_path", lambda: home / "config")
    return home


def write_options(home, text):
    (home / "data/FoundryVTT/Config").mkdir(parents=True)
    (home / "data/FoundryVTT/Config/options.json").write_text(text, encoding="utf-8")


@pytest.mark.parametrize("named", [".", "Data", "Data/modules"])
def test_the_module_replaces_an_older_one_and_leaves_its_neighbours(tmp_path, named):
    modules = tmp_path / "Föundry" / "Data" / "modules"
    for name in ("overkill-loot", "other"):
        (modules / name).mkdir(parents=True)
        (modules / name / "old.js").write_bytes(b"old")
    result = run("--foundry-data", tmp_path / "Föundry" / named)
    assert (result.exit_code, "Manage Modules" in result.output) == (0, True)
    assert tree(modules / "overkill-loot") == package_files()
    assert tree(modules / "other") == {"old.js": b"old"}
    assert [path.name for path in modules.parent.iterdir()] == ["modules"]
    assert {path.name for path in modules.iterdir()} == {"overkill-loot", "other"}


def test_a_module_that_is_held_open_stays_whole_and_the_error_says_what_to_close(tmp_path, monkeypatch):
    """Windows refuses to rename a folder with an open file in it. Here that refusal is imitated."""
    data = tmp_path / "Data"
    data.mkdir()
    run("--foundry-data", data)
    installed = tree(data)

    def refuse(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", str(source))

    monkeypatch.setattr("os.rename", refuse)
    result = run("--foundry-data", data)
    assert (result.exit_code, "Close any program that has it open" in result.stderr) == (1, True)
    assert tree(data) == installed != {}


def test_a_file_where_a_folder_is_needed_is_explained(tmp_path):
    (tmp_path / "notes").touch()
    assert "Choose another path" in run("--zip", tmp_path / "notes" / "module.zip").stderr


@pytest.mark.parametrize("arguments", [(), ("--foundry-data",)])
def test_the_usual_folder_is_found_and_followed_to_where_foundry_moved_its_data(home, tmp_path, arguments):
    (tmp_path / "elsewhere" / "Data").mkdir(parents=True)
    write_options(home, json.dumps({"dataPath": str(tmp_path / "elsewhere")}))
    assert run(*arguments).exit_code == 0
    assert tree(tmp_path / "elsewhere/Data/modules/overkill-loot") == package_files()


def test_a_folder_that_is_not_foundrys_is_named_and_left_alone(home, tmp_path):
    assert "--foundry-data DIR" in run().stderr
    write_options(home, "[]")
    assert "options.json" in run().stderr
    for folder in (home, tmp_path / "mistyped"):
        result = run("--foundry-data", folder)
        assert (result.exit_code, str(folder) in result.stderr) == (1, True)
    assert list(tree(tmp_path)) == ["home/data/FoundryVTT/Config/options.json"]


def test_the_zip_unpacks_to_the_modules_folder(tmp_path):
    assert "The Forge" in run("--zip", tmp_path / "out" / "module.zip").output
    with ZipFile(tmp_path / "out" / "module.zip") as archive:
        archive.extractall(tmp_path / "modules")
    assert tree(tmp_path / "modules" / "overkill-loot") == package_files()


def test_the_roll20_kit_comes_with_steps_that_name_its_files(tmp_path):
    steps = run("--roll20", tmp_path / "kit").output
    named = [Path(line.strip()) for line in steps.splitlines() if str(tmp_path) in line]
    assert (named[0] / "manifest.json").is_file()
    assert named[1].read_text(encoding="utf-8")


def test_updating_the_roll20_kit_asks_for_a_paste_only_when_the_mod_has_changed(tmp_path):
    run("--roll20", tmp_path)
    first, mod = tree(tmp_path), tmp_path / "overkill-mod.js"
    assert "nothing pasted" in run("--roll20", tmp_path).output
    assert tree(tmp_path) == first

    mod.write_bytes(mod.read_bytes() + b"// An older release")
    assert "paste over it" in run("--roll20", tmp_path).output
    changed = {name for name, content in tree(tmp_path).items() if content != first[name]}
    assert changed == {"overkill-mod.js", "extension/content.js"}


def test_starting_at_login_is_opt_in_and_can_be_turned_off(home):
    launcher, login = shortcut.launchers(sys.platform, sys.executable)
    assert "--shortcut" in run("--at-login").stderr
    assert str(login.path) in run("--shortcut", "--at-login").output
    assert set(tree(home).values()) == {launcher.content, login.content}
    assert str(launcher.path) in run("--shortcut").output
    assert list(tree(home).values()) == [launcher.content]


def test_each_systems_launcher_quotes_an_awkward_path():
    python = "/Zoë's 100% $games/python"
    start, serve = (
        [python, "-m", "overkill_bridge"],
        [python, "-m", "overkill_bridge", "serve", "--no-browser"],
    )

    script, agent = shortcut.launchers("darwin", python)
    assert shlex.split(script.content.decode().splitlines()[1]) == ["exec", *start]
    assert plistlib.loads(agent.content)["ProgramArguments"] == serve

    entry = RawConfigParser()
    entry.read_string(shortcut.launchers("linux", python)[0].content.decode())
    assert entry["Desktop Entry"]["Exec"] == r""""/Zoë's 100%% \\$games/python" -m overkill_bridge"""

    _, batch = shortcut.launchers("win32", r"C:\Zoë 100%\python.exe")
    assert batch.path.parent.name == "Startup"
    assert r'/min "C:\Zoë 100%%\python.exe" -m overkill_bridge serve --no-browser' in batch.content.decode()


@pytest.mark.parametrize("named", ["kits/", ""])
def test_a_zip_that_is_given_a_folder_goes_in_it(tmp_path, named):
    file = tmp_path / named / "overkill-loot.zip"
    assert str(file) in run("--zip", f"{tmp_path}/{named}").stdout
    assert file.read_bytes().startswith(b"PK")


def test_a_folder_that_foundry_has_not_used_gets_the_module_and_a_warning_each_time(tmp_path):
    for _ in range(2):
        result = run("--foundry-data", tmp_path)
        assert (result.exit_code, f"wrong folder, as {tmp_path / 'Data'} has" in result.stderr) == (0, True)
    assert tree(tmp_path / "Data/modules/overkill-loot") == package_files()
    (tmp_path / "Data/worlds").mkdir()
    assert run("--foundry-data", tmp_path).stderr == ""
