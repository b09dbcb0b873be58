extends: ..
title: "Ninja Soul: second wind"
about: More EN for everyone, and gentler penalties for the three souls that theirs hurt most. Only numbers and rulings change.

params: {naraku_turns: 7, hagane_hp: 25}
rulings: {passive_en: 15, kaze_penalty: flat}
