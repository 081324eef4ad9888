# Flag Quiz (KTH Challenge 2013): lines of equally many phrases, with commas between.
name: kth2013-flagquiz
input:
  - question
  - N
  - k
  - repeat N: first ~ ("," ~ later)[k-1, ""]
hidden: [k]
where:
  - question in " -~"
  - 1 <= len(question) <= 1000
  - 1 <= N, k <= 100
  - first, later in "A-Za-z0-9 "
  - len(first) <= 50
  # A later phrase may be empty, so it is written together with the space before it.
  - later matches " [A-Za-z0-9 ]{0,50}"
