# yaml-language-server: $schema=../rules.schema.json
# A variant lists only what it changes. Try `tcgkit compare . variants/longer.yaml`.
extends: ..
about: More health, and a dearer Hawk.
params: {life: 25}
cards:
  Hawk: {cost: 4}
