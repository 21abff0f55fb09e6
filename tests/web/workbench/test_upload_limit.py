from starlette.testclient import TestClient

from affectkg.web import uploads
from affectkg.web.app import Application
from affectkg.web.private_folder import PrivateFolder
from affectkg.web.settings import ServerSettings


def test_an_oversized_file_loses_nothing_else(store, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 100)
    client = TestClient(Application(store, ServerSettings()), base_url="http://localhost")
    fields = {"token": PrivateFolder(store.location).form_token, "desired": "punctual"}
    files = {"corpus": ("huge.txt", "x" * 101), "examples": ("small.csv", "text,label\na,b")}
    response = client.post("/-/expand", data=fields, files=files)
    assert response.status_code == 400 and "huge.txt is larger than the limit" in response.text
    assert "punctual" in response.text and "small.csv" in response.text
