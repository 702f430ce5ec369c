version: 1
model: off
sources: [AGENTS.md]
packs: [default]
owner: me@example.org
people: {Ann: [ann@example.org, "@ann"]}
inbox: [list_mail]
tools:
  crm_notify: {action: email.send, recipient: contact, text: note}
