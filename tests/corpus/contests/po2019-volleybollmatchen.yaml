# The Volleyball Match (Programmeringsolympiaden 2019, online round): the rallies of one whole match.
name: volleybollmatchen
input:
  - n
  - s
where:
  - 50 <= n <= 200
  - s in "AB"
  - len(s) = n
repair: po2019-volleybollmatchen/match.py --repair
validator: po2019-volleybollmatchen/match.py
subtasks:
  - points: 42
    repair: po2019-volleybollmatchen/match.py --repair --short
    validator: po2019-volleybollmatchen/match.py --short
  - points: 58
