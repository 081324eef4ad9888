# Last Day of School (Programmeringsolympiaden 2019, online round): a grid of exactly the first k letters.
name: skolavslutningen
input:
  - n m k
  - repeat n: g
where:
  - 1 <= n, m <= 700
  - 1 <= k <= 26
  - k <= n*m
  - g in "A-Z"
  - len(g) = m
  - count(g, "A") >= 1
  - min(k/2, 1) <= count(g, "B") <= n*m*(k/2)
  - min(k/3, 1) <= count(g, "C") <= n*m*(k/3)
  - min(k/4, 1) <= count(g, "D") <= n*m*(k/4)
  - min(k/5, 1) <= count(g, "E") <= n*m*(k/5)
  - min(k/6, 1) <= count(g, "F") <= n*m*(k/6)
  - min(k/7, 1) <= count(g, "G") <= n*m*(k/7)
  - min(k/8, 1) <= count(g, "H") <= n*m*(k/8)
  - min(k/9, 1) <= count(g, "I") <= n*m*(k/9)
  - min(k/10, 1) <= count(g, "J") <= n*m*(k/10)
  - min(k/11, 1) <= count(g, "K") <= n*m*(k/11)
  - min(k/12, 1) <= count(g, "L") <= n*m*(k/12)
  - min(k/13, 1) <= count(g, "M") <= n*m*(k/13)
  - min(k/14, 1) <= count(g, "N") <= n*m*(k/14)
  - min(k/15, 1) <= count(g, "O") <= n*m*(k/15)
  - min(k/16, 1) <= count(g, "P") <= n*m*(k/16)
  - min(k/17, 1) <= count(g, "Q") <= n*m*(k/17)
  - min(k/18, 1) <= count(g, "R") <= n*m*(k/18)
  - min(k/19, 1) <= count(g, "S") <= n*m*(k/19)
  - min(k/20, 1) <= count(g, "T") <= n*m*(k/20)
  - min(k/21, 1) <= count(g, "U") <= n*m*(k/21)
  - min(k/22, 1) <= count(g, "V") <= n*m*(k/22)
  - min(k/23, 1) <= count(g, "W") <= n*m*(k/23)
  - min(k/24, 1) <= count(g, "X") <= n*m*(k/24)
  - min(k/25, 1) <= count(g, "Y") <= n*m*(k/25)
  - min(k/26, 1) <= count(g, "Z") <= n*m*(k/26)
subtasks:
  - points: 15
    where: n, m <= 5
  - points: 15
    where: k = 2
  - points: 35
    where: n, m <= 50
  - points: 35
