"""Which files hold credentials. Each secret here is made up, and is put together in pieces."""

import pytest

from chunkfit.domain.reading.credentials import holds_credentials

KEY = "-----BEGIN RSA " + "PRIVATE KEY-----"
RANDOM = "q8Zr" + "T2mW9xLk4Pb7VnC3yHd6"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("prod.env", "PORT=1"),
        (".env.local", "PORT=1"),
        ("Passwords.txt", "bank: tulip"),
        ("terraform.tfstate", "{}"),
        ("config.ini", "[db]\r\nuser = ana\r\npassword = tulipfield\r\n"),
        ("config", "[default]\naws_secret_access_key = Ab1/cd"),
        ("app.json", '{"db": {"adminPassword": "t0p-Gear", "port": 1}}'),
        ("values.yaml", f"github:\n  token: {RANDOM}  # expires"),
        ("values.yaml", "url: postgres://ana:tulip9@db/main"),
        ("settings.xml", "<server><password>tulip9</password></server>"),
        ("deploy.sh", "export API_KEY='tulip9'\n"),
        (".npmrc", f"//host/:_authToken={RANDOM}"),
        ("tls.yaml", f"key: |\n  {KEY}\n  short"),
        ("settings.py", f'SECRET_KEY = "{RANDOM}"\n'),
        ("notes.md", f"The server's key:\n\n{KEY}\n{RANDOM * 3}\n"),
        ("notes.md", "Use gh" + f"p_{(RANDOM * 2)[:36]} for now."),
        ("db.py", f'URL = "postgres://app:{RANDOM[:10]}@db/app"'),
        ("settings.py", f'DB = {{"USER": "app", "PASSWORD": "{RANDOM[:12]}"}}'),
        ("wp-config.php", f"define('DB_PASSWORD', '{RANDOM}');"),
        ("deploy.yaml", f"- name: DB_PASSWORD\n  value: {RANDOM[:10]}\n"),
        ("web.config", f'<add key="DbPassword" value="{RANDOM[:10]}" />'),
        ("Dockerfile", f"ENV DB_PASSWORD {RANDOM[:10]}\n"),
        ("config.json", f'{{"auths": {{"r": {{"auth": "{RANDOM}"}}}}}}'),
        ("app.yaml", 'password: "tulip field 9"'),
        ("app.yaml", 'password: "$tu1ip(field"'),
        ("env.txt", "# Ours\nDB_PASSWORD=tulip9\nPORT=1\n"),
        ("my_passwords.txt", "bank: tulip"),
        ("compose.yaml", "environment:\n  POSTGRES_PASSWORD: tulipfield\n"),
        ("export.csv", "name,url,username,password\r\nbank,b,ana,tulip"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_a_secret(name, text, encoding):
    assert holds_credentials(name, text.encode(encoding))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("manual.md", "Write this:\n\n    password = example\n    api_key = hunter2\n"),
        ("README", "password = hunter2"),
        (
            "credentials.md",
            f"A key starts with {KEY}\n...\nand AKIAIOSFODNN7" + "EXAMPLE is an id.",
        ),
        ("example.ini", "password = example\nsecret = <your secret>\ntoken = changeme"),
        ("compose.yaml", "PASSWORD: ${PASSWORD}\nsecret: {{ vault }}\nid-token: write"),
        ("openapi.yaml", "password:\n  type: string\npassword_min_length: 12\nsecret: true"),
        ("de.json", '{"password": "Passwort", "newPassword": "Neues Passwort"}'),
        ("words.json", '[{"token": "ferry", "start": 1}]'),
        ("chat.json", '[{"text": "the password: forgotten again, sorry"}]'),
        (
            "secrets.py",
            'password = read_password()\ntoken = request.token\nlogin(password="tulip9")',
        ),
        (
            "talk.json",
            '[{"text": "The secret: patience, really."}, {"text": "Password: lost, sorry"}]',
        ),
        ("change.sql", "UPDATE users SET password = new_hash;"),
        ("de.json", '{"forgot_password": "Forgot?", "secret": "geheim"}'),
        ("ci.yml", "secret: my-tls-cert\napi_key: header\n"),
        ("run.sh", "PASSWORD=`cat file`\nPASSWORD=$GIVEN\n"),
        ("policy.csv", "rule,text\n1,password"),
        ("environment.yml", "name: harbour"),
    ],
)
def test_a_file_that_only_speaks_of_one(name, text):
    assert not holds_credentials(name, text.encode())
