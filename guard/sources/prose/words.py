"""The general English and software vocabulary that the grammar leans on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def either(words: frozenset[str]) -> str:
    """A regular expression for any one of the words."""
    return "(?:" + "|".join(sorted(words, key=lambda word: (-len(word), word))) + ")"


PREPOSITIONS = _words(
    """about across after against at before behind between by during for from in inside into of off on onto outside
    over per through to under via with within without"""
)
CONNECTIVES = _words("as because if once since so than that unless until when whenever where whether which while who")
DETERMINERS = _words("a an the any some our their its my your his her such another other every all this these those")
FUNCTION_WORDS = (
    PREPOSITIONS
    | CONNECTIVES
    | DETERMINERS
    | _words("and or but nor not no is are be was were it them we you i he she they him us me will can may do does")
)

VAGUE = _words(
    """anything something everything nothing thing things stuff else similar like etc same kind sort way ways again
    above below see earlier previous later tbd todo none n/a misc various usual obvious obviously silly stupid dumb bad
    wrong weird crazy risky dangerous unsafe fancy clever unnecessary inappropriate questionable ugly messy doing being
    making going too very really overly just whatever mistakes careless sloppy sense common rest ditto discussed agreed
    know what would shouldn't should don't"""
)
"""Words that name nothing a call could be compared with."""

NOT_GERUNDS = _words(
    """anything everything nothing something thing string bring spring during morning evening staging ping
    marketing pricing onboarding landing existing"""
)
VERBS = _words(
    """add install import use create edit modify change touch delete remove read run send write make put call bring
    push commit share give offer tell ask mention contact enable disable introduce rebuild restore store say"""
)
"""Imperatives that are seldom nouns at the start of a ban."""

EXTENSIONS = _words(
    """astro bash bat bin c cc cfg cjs conf cpp cs css csv dart db docx env erb ex exs gif go gradle graphql gz h hcl
    hpp htm html ini ipynb java jpeg jpg js json jsonl jsx key kt less lock lua md mdx mjs mod parquet pdf pem php png
    pptx proto ps1 py pyi rb rs rst scala scss sh sql sqlite sum svelte svg swift tar tf tfstate tfvars toml ts tsv tsx
    txt vue xls xlsx xml yaml yml zip"""
)
BARE_FILES = _words("Dockerfile Makefile Gemfile Procfile Jenkinsfile CODEOWNERS .env .gitignore .npmrc .htaccess")
LANGUAGES = {"javascript": "js", "typescript": "ts", "python": "py", "markdown": "md", "shell": "sh", "ruby": "rb"}
COMMON_FOLDERS = _words("src lib app apps packages pkg cmd internal docs tests scripts config vendor public infra")
TOP_LEVEL_DOMAINS = _words("com org net io dev edu gov co ai uk de fr eu example test info")
TEST_PLACES = (
    "**/test/**",
    "**/tests/**",
    "**/__tests__/**",
    "**/spec/**",
    "test_*",
    "*_test.*",
    "*.test.*",
    "*.spec.*",
)

PROGRAMS = _words(
    """alembic ansible ansible-playbook apt apt-get aws az bash brew bun cargo chmod chown conda crontab curl dd docker
    docker-compose dropdb eslint flyctl gcloud gh git gradle gsutil helm heroku kubectl killall mkfs mvn mysql mysqldump
    npm npx pg_dump pg_restore pip pip3 pipenv pkill pnpm podman poetry prisma psql pulumi pytest python python3
    redis-cli rm rsync scp sed ssh sudo systemctl terraform twine uv vercel wget wrangler yarn"""
)
"""Programs whose names are not also everyday words."""
WORDLIKE_PROGRAMS = _words("make go find kill bundle rails rake node gem fly dotnet composer flutter swift")

KINDS_OF_PACKAGE = _words("packages libraries dependencies modules plugins extensions tools software gems crates")
KEYWORDS = _words("any var eval exec print goto unsafe unwrap panic assert global async await null float pickle")
"""Parts of languages, which are banned in backticks just as packages are."""
STATEMENTS = _words("SELECT INSERT UPDATE DELETE TRUNCATE DROP ALTER CREATE MERGE GRANT REVOKE GET POST PUT PATCH")
"""The verbs of SQL and HTTP."""

COMMON_ACRONYMS = _words(
    """AI API CD CDN CI CLI CPU CSS CSV DB DNS EU FAQ GPU GUI HTML HTTP HTTPS ID IDE IP JS JSON LLM MVP OK OS PDF PR QA
    RAM README REST SDK SQL TS UI UK URL US UX VM VPN XML YAML AM PM UTC
    ALL ALWAYS AND ANY ANYTHING ANYWHERE DO EVER MUST NEVER NEW NO NOT ONLY OR"""
)
"""Capitals that say nothing about one decision in particular."""
CALENDAR = _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december"""
)


def is_verb(word: str) -> bool:
    """Whether a word could open a description of an action."""
    word = word.lower()
    return word in VERBS or (word.endswith("ing") and len(word) > 4 and word not in NOT_GERUNDS)
