"""The phone edition in Chromium: its start beside the last release's, and its speed and memory over an evening."""

import base64
import os
import statistics
import time
from pathlib import Path

import numpy as np
from browser import Phone, camera_flags
from measuring import backup_of_photographed_games, phone_photo
from PIL import Image

RUNS = int(os.environ.get("RUNS", 5))
STARTS = (
    {
        "Icon to a working button": 'return until("#gallery-table")',
        "Icon to the score, with a photo at once": "await photograph(); return performance.now()",
    },
    {"Icon to the score by the viewfinder": 'await scan(); return until("#result")'},
    {
        "A photo after five seconds of aiming": 'await until("#gallery-table"); await pause(5000); return photograph()',
        "A later photo": "await goHome(); await pause(3000); return photograph()",
    },
)
PHOTOGRAPH_AGAIN = "await goHome(); await pause(500); return photograph()"
COUNT_OUTLINES = """
    let count = 0;
    await scan();
    await until("#viewfinder polygon");
    await pause(3000);
    new MutationObserver(() => count++).observe(find("#viewfinder svg"), { childList: true });
    await pause(10_000);
    return count / 10;
"""
PLAY_THE_COACH = """
    await goHome();
    await pause(500);
    await tap("#tiles a[data-speaks]", "a[href*='/new/screen'], a[href*=first-game]");
    find("main").insertAdjacentHTML("beforeend", `<a id="on" href="${find("#tabs a").href}new/screen">on</a>`);
    await tap("#on", "#new-screen");
    find("[name=opponent][value=hard]").checked = true;
    await tap("#new-screen .stuck button", "button[form=flip]");
    const [flips, answers] = [[], []];
    for (let turn = 0; turn < 25; turn++) {
        await pause(500);
        flips.push(await tap("button[form=flip]", "#done"));
        await pause(500);
        answers.push(await tap("#done", "button[form=flip], #result"));
    }
    await pause(500);
    await tap("a[href$=count]", "#counting");
    find("#count-on").click();
    await pause(500);
    return [flips, answers, await tap(".at-the-end .primary", ".account")];
"""
# A canvas stands in for the camera, so that the benchmark decides when the hand leaves.
START_FOLLOWING = """
    const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
    find("main").ownerDocument.defaultView.navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    window.film = async (jpeg, hand = 0) => {
        const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
        const [pen, picture] = [canvas.getContext("2d"), await createImageBitmap(new Blob([bytes]))];
        for (; hand >= 0; await pause(200 * (hand-- > 0))) {
            pen.drawImage(picture, 0, 0);
            pen.fillRect(hand * 300, 0, hand && 300, 1080);
        }
        picture.close();
    };
    await goHome();
    await pause(500);
    await tap("#new-sudoku .ways button", "a[href$=follow]");
    await tap("a[href$=follow]", "#following");
"""
SHOW_TABLE = """
    const before = find("#headline").textContent;
    await film("%s", 3);
    const start = performance.now();
    while (find("#headline").textContent === before && performance.now() - start < 30_000) await pause(10);
    return [performance.now() - start, await pause(1200)][0];
"""
PLAY_CLUB_NIGHT = """
    await goHome();
    await pause(500);
    await tap("a[href$=club]", "[name=players]");
    find("[name=players]").value = Array.from({ length: 40 }, (_, number) => `Child ${number}`).join();
    await tap(".stuck button", "[name=player]");
    await pause(500);
    await tap(".stuck button", "form.table");
    const times = [];
    for (let round = 2; round <= 10; round++) {
        for (const [table, { action }] of [...find("main").querySelectorAll("form.table")].entries()) {
            const totals = [22, 23 + ((table * 7 + round * round) % 5)].map((total) => ["total", total]);
            await fetch(action, { method: "POST", body: new URLSearchParams(totals) });
        }
        await until("#next-round.primary");
        await pause(500);
        times.push(await tap("#next-round", "form.table"));
    }
    return times;
"""


def _clip(path: Path, name: str) -> Path:
    from clips import view, write_video
    from needs import sample

    write_video(path, [view(np.asarray(Image.open(sample(name)[0])))] * 2, rate=15)
    return path


def speed(folder: Path) -> None:
    """Times each start of this build and of the last release in turn, with a photo or a scan of two grids."""
    photo, flags = phone_photo(folder / "a.jpg", 3264, "two-grids"), camera_flags(_clip(folder / "a.y4m", "two-grids"))
    phones = [Phone(folder / "now", *flags), Phone(folder / "released", *flags, is_released=True)]
    times: dict[str, tuple[list[float], ...]] = {title: ([], []) for start in STARTS for title in start}
    for phone in phones:
        phone.install()
    for start in STARTS * RUNS:
        for number, phone in enumerate(phones):
            with phone.opened(photo):
                for title, script in start.items():
                    times[title][number].append(phone.run(script))
    for title, both in times.items():
        now, released = map(statistics.median, both)
        print(f"{title}: {now:.0f} ms, {now / released:.2f} of the release's {released:.0f} ms")
    rates = []
    for phone in phones:
        # With one grid in view, the scan goes on looking for a second.
        _clip(folder / "a.y4m", "wood")
        with phone.opened():
            phone.wait_until_ready()
            rates.append(phone.run(COUNT_OUTLINES))
        phone.site.kill()
    print("The viewfinder reads its outlines anew {:.1f} times a second, and the release's {:.1f}".format(*rates))
    pieces = (phones[0].site.folder / "pieces").iterdir()
    print(f"A first visit downloads {sum(piece.stat().st_size for piece in pieces) / 1e6:.1f} MB")


def _summary(times: list[float]) -> str:
    return f"a median of {statistics.median(times):.0f} ms, and at most {max(times):.0f}"


def evening(folder: Path) -> None:
    """Times a game against the coach and ten rounds for 40 players, from each tap to its page; and a photo."""
    (phone := Phone(folder)).install()
    with phone.opened(phone_photo(folder / "a.jpg", 3264, "two-grids")):
        phone.wait_until_ready()
        photos = [phone.run(PHOTOGRAPH_AGAIN) for _ in range(5)]
        (flips, answers, review), rounds = phone.run(PLAY_THE_COACH), phone.run(PLAY_CLUB_NIGHT)
    phone.site.kill()
    print(f"A photo: {_summary(photos)}\nA flip: {_summary(flips)}\nThe coach's turn: {_summary(answers)}")
    print(f"A whole game's review: {review:.0f} ms\nPairing a round of 40 players: {_summary(rounds)}")


def following(folder: Path) -> None:
    """Follows a whole synthetic game, beside the time of a later photo in the same tab."""
    from plays import random_game
    from table_photos import jpeg_of

    (phone := Phone(folder)).install()
    with phone.opened(phone_photo(folder / "a.jpg", 3264, "two-grids")):
        phone.wait_until_ready()
        photos = [phone.run(PHOTOGRAPH_AGAIN) for _ in range(4)][1:]
        phone.run(START_FOLLOWING)
        times, sizes = [], []
        for table in random_game(11)[1][:-1]:
            times.append(phone.run(SHOW_TABLE % base64.b64encode(jpeg_of(table)).decode()))
            sizes.append(phone.browser.tab_megabytes())
        time.sleep(3)
        used = phone.browser.tab_cpu_seconds()
        time.sleep(20)
        share = (phone.browser.tab_cpu_seconds() - used) / 20
    phone.site.kill()
    early, late = (statistics.median(sizes[at : at + 10]) for at in (10, 40))
    print(f"A later photo: {_summary(photos)}\nFrom the hand leaving to the turn: {_summary(times[1:])}")
    print(f"A still table takes {share:.1%} of a core. The tab: {early:.0f} MB early, {late:.0f} MB late")


def memory(folder: Path) -> None:
    """Restores 200 games, opens the app again, and photographs 50 more."""
    (phone := Phone(folder)).install()
    with phone.opened(backup_of_photographed_games(folder, 200)):
        phone.wait_until_ready()
        phone.restore()
    with phone.opened(phone_photo(folder / "a.jpg", 4000, "two-grids")):
        phone.wait_until_ready()
        sizes = [phone.run(PHOTOGRAPH_AGAIN) and phone.browser.tab_megabytes() for _ in range(50)]
    phone.site.kill()
    median = statistics.median(sizes)
    print(f"With 200 games, after each of 50 photos: a median of {median:.0f} MB, and at most {max(sizes):.0f} MB")


def backups(folder: Path) -> None:
    """Restores games with photos into an empty phone, and backs them up again."""
    save = """await new Promise((resolve) => {
        find("main").ownerDocument.addEventListener("saved", resolve);
        find("a[download]").click();
    });"""
    for count in (300, 1500):
        (own := folder / str(count)).mkdir()
        phone, file = Phone(own), backup_of_photographed_games(own, count)
        phone.install()
        with phone.opened(file):
            phone.wait_until_ready()
            phone.browser.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(own / "saved"))
            before = phone.browser.tab_megabytes()
            for title, work in (("Restoring", phone.restore), ("Backing up", lambda phone=phone: phone.run(save))):
                start = time.perf_counter()
                added = phone.browser.peak_megabytes_during(work) - before
                print(
                    f"{title} {count} games ({file.stat().st_size / 1e6:.0f} MB): "
                    f"{time.perf_counter() - start:.0f} s, and {added:.0f} MB more in the tab"
                )
        phone.site.kill()
