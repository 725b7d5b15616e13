import json
from concurrent.futures import ThreadPoolExecutor

from snaps_rt.engine.collection import Collection
from snaps_rt.store import keys
from tests.api.running import eventually, population, refusal, snaps_rt


def test_a_backup_taken_during_a_load_restores_to_a_sound_store(serve, tmp_path):
    service, certificates = serve(), population(1500)
    with ThreadPoolExecutor(1) as client:
        client.submit(service.submit_lines, certificates)
        eventually(lambda: service.stats["certificates"], "some are stored")
        backup = snaps_rt("backup", tmp_path / "backup", "--data", tmp_path / "store")
    restored = snaps_rt("restore", tmp_path / "backup", "--data", tmp_path / "restored")
    verified = snaps_rt("verify", "--data", tmp_path / "restored")
    assert (backup.returncode, restored.returncode, verified.returncode) == (0, 0, 0)
    assert backup.stdout == restored.stdout == verified.stdout.splitlines(keepends=True)[-1]

    copy = serve(store="restored")
    copy.submit_lines(certificates)
    assert copy.stats == service.stats


def test_the_service_dates_only_a_backup_that_succeeded(serve, tmp_path):
    service, name = serve(), "snaps_last_backup_timestamp_seconds"
    assert "not empty" in refusal("backup", tmp_path, "--data", tmp_path / "store")
    assert service.metric(name) == 0
    snaps_rt("backup", tmp_path / "backup", "--data", tmp_path / "store")
    assert service.metric(name) >= int((tmp_path / "backup/backup.json").stat().st_mtime)


def test_a_backup_that_cannot_be_dated_in_its_store_still_succeeds(tmp_path):
    store = tmp_path / "store"
    snaps_rt("ingest", "-", "--data", store, stdin=b"\n".join(population(20)).decode())
    (store / "last-backup").mkdir()  # unlike a read-only folder, this stops root too
    assert snaps_rt("backup", tmp_path / "backup", "--data", store).returncode == 0
    assert snaps_rt("restore", tmp_path / "backup", "--data", tmp_path / "copy").returncode == 0


def test_nothing_is_overwritten_and_a_changed_backup_is_refused(tmp_path):
    store, backup, restored = (tmp_path / name for name in ("store", "backup", "restored"))
    snaps_rt("ingest", "-", "--data", store, stdin=b"\n".join(population(20)).decode())
    assert snaps_rt("backup", backup, "--data", store).returncode == 0
    assert json.loads((backup / "backup.json").read_text())["certificates"] == 20
    assert "not empty" in refusal("backup", backup, "--data", store)
    assert "not empty" in refusal("restore", backup, "--data", store)
    assert "not a backup" in refusal("restore", store, "--data", restored)

    with Collection(backup, writable=True) as collection:
        collection.database.commit([(keys.PERSONS + (1).to_bytes(8), None)])
    assert "damaged" in refusal("restore", backup, "--data", restored)
    assert list(restored.iterdir()) == []
    verified = snaps_rt("verify", "--data", backup)
    assert (verified.returncode, "mention 1" in verified.stdout) == (1, True)
