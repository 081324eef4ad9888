# Pea Soup and Pancakes (KTH Challenge 2019): menus of lines with spaces.
name: peasoup
input:
  - n
  - repeat n:
      - k
      - restaurant
      - repeat k: item
where:
  - 1 <= n, k <= 10
  - restaurant, item in "a-z "
  - 1 <= len(restaurant), len(item) <= 100
  - restaurant matches "[a-z]([a-z ]*[a-z])?"
  - item matches "[a-z]([a-z ]*[a-z])?"
  - distinct(restaurant)
