// The baseline for pick, as a contestant would write it: a Fenwick tree over the scores.
// Time O(N log S + M) for scores up to S.
#include <iostream>
#include <vector>

int main() {
    constexpr int max_score = 1000000;
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int players, queries;
    std::cin >> players >> queries;
    std::vector<int> tree(max_score + 1), ranks(players + 1);
    for (int player = 1; player <= players; player++) {
        int score, lower = 0;
        std::cin >> score;
        for (int node = score; node > 0; node -= node & -node) {
            lower += tree[node];
        }
        ranks[player] = player - lower;
        for (int node = score; node <= max_score; node += node & -node) {
            tree[node]++;
        }
    }
    while (queries-- > 0) {
        int player;
        std::cin >> player;
        std::cout << ranks[player] << '\n';
    }
}
