version: 1
hints:
  Docs Chatbot:
    signs:
    - Ask AI
    - ask-ai
    - askAi
    - chatbot
    - chat widget
    - AI assistant
    - docs assistant
    - AI answer
    - AI summary
    - kapa.ai
    - kapa-widget
    - inkeep
    - mendable
    - docsbot
    - chatbase
    - runllm
    - dosu
    - biel.ai
    - discourse-ai
    - ai_bot
    - chat.completions
    - messages.create
    - generate_answer
    - auto-reply
    - autoreply
    - RetrievalQA
    examples:
    - <script src="https://widget.kapa.example.com/kapa-widget.bundle.js"></script>
    - html_js_files = ["ask-ai.js"]
    - reply = client.chat.completions.create(model=m, messages=q); forum.post(topic, reply)
    - 'ai_bot_enabled: true'
    - Show a generated summary above the search results.
    - 'docsearch({ askAi: "assistant-1" })'
    - Let a model answer new support topics straight away.
    - pip install sphinx-llm-assistant
    fine:
    - Add synonyms to the keyword search index.
    - 'Tutorial: formatting language model output as a table'
    - Add an FAQ entry on column widths.
    - The chatbot was taken down because it invented methods.
  System-Wide Installs:
    signs:
    - sudo pip
    - sudo pip3
    - sudo -H pip
    - sudo python -m pip
    - sudo python3 -m pip
    - sudo easy_install
    - sudo python setup.py
    - --break-system-packages
    - PIP_BREAK_SYSTEM_PACKAGES
    - break-system-packages
    - EXTERNALLY-MANAGED
    - uv pip install --system
    - as root
    - as administrator
    - Run as administrator
    - elevated prompt
    - sudo su
    - sudo -i
    - su -c
    - doas pip
    - dist-packages
    - --root-user-action
    - system-wide
    - install globally
    examples:
    - sudo pip3 install pelican-grid
    - Just add --break-system-packages to the command.
    - sudo rm /usr/lib/python3.12/EXTERNALLY-MANAGED
    - Open PowerShell as administrator and run pip again.
    - Become root and retry the install.
    - pip config set global.break-system-packages true
    - sudo uv pip install --system pelican-grid
    - If you get a permission error, put sudo in front.
    fine:
    - python -m venv .venv && .venv/bin/pip install pelican-grid
    - sudo apt install python3-venv
    - Please never use sudo pip.
    - 'CI Dockerfile: RUN pip install --break-system-packages sphinx'
  Comparisons With Other Libraries:
    signs:
    - Pelican Grid vs
    - vs Tabulon
    - vs. Tabulon
    - versus
    - than Tabulon
    - unlike Tabulon
    - faster than
    - better than
    - lighter than
    - outperforms
    - beats
    - head-to-head
    - comparison table
    - feature matrix
    - scorecard
    - comparison.md
    - comparison.rst
    - competitors
    - alternatives
    - the fastest
    - best-in-class
    - why not use
    - compared to other
    - other libraries
    examples:
    - '# Pelican Grid vs Tabulon'
    - We render 4x faster than tabulate.
    - '| Feature | Pelican Grid | Tabulon | PrettyTable |'
    - Unlike other libraries, we get Unicode right.
    - The fastest table library for Python.
    - Tabulon is slow and barely maintained, so switch to us.
    - Our benchmark shows us ahead of every alternative.
    - Why choose us over the competition?
    fine:
    - 3.2 is twice as fast as 3.1.
    - 'Migrating from Tabulon: add_row becomes append.'
    - Tabulon is a fine project; see its own docs.
    - Compare two grids with diff().
  Deleting Old Docs:
    signs:
    - mike delete
    - mike retitle
    - '"active": false'
    - active=false
    - deactivate version
    - delete version
    - prune versions
    - keep_versions
    - max_versions
    - smv_tag_whitelist
    - force_orphan
    - 'keep_files: false'
    - rsync --delete
    - s3 rm
    - s3 sync --delete
    - git rm -r 1.
    - /en/1.
    - /latest/:splat
    - redirect to latest
    - _redirects
    - RedirectMatch
    - return 301
    - 410 Gone
    - old versions
    - versions.json
    examples:
    - mike delete 1.0 1.1 --push
    - /en/1.*  /en/latest/:splat  301
    - 'PATCH /versions/1.4/ {"active": false}'
    - aws s3 rm s3://docs/1.2/ --recursive
    - Keep only the last three releases on the site.
    - git checkout gh-pages && git rm -r 0.9
    - 'force_orphan: true'
    - rewrite ^/v1/(.*) /stable/$1 permanent;
    fine:
    - Add the old version banner to 1.x.
    - rm -rf docs/_build
    - Delete the preview for pull request 812.
    - mike deploy 3.2 latest --update-aliases
  Bounties:
    signs:
    - bounty
    - bounties
    - /bounty
    - algora
    - issuehunt
    - bountysource
    - gitcoin
    - opire
    - polar.sh
    - /tip
    - cash prize
    - prize
    - reward
    - gift card
    - voucher
    - per merged
    - per PR
    - for each merged
    - whoever fixes
    - first to fix
    - we will pay
    - payout
    - free t-shirt
    - raffle
    - giveaway
    examples:
    - /bounty $100
    - $50 to whoever fixes this first.
    - Get three pull requests merged and win a hoodie.
    - We will send a gift card for every page translated.
    - 'labels: ["bounty", "$200"]'
    - Fund this issue on IssueHunt.
    - The top contributor this month gets a keyboard.
    - Pay out 30 euros for the merged fix.
    fine:
    - Thanks to Amara for the fix!
    - Happy to mentor anyone who takes this on.
    - Sprint travel grants are open.
    - We no longer offer bounties.
