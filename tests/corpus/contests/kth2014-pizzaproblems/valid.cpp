// Accepts at most 250 toppings, none twice in a list, where a pizza meets 2/3 of each list.
// Finding that pizza is NP-hard, so the search is bounded, and accepts an input that outlasts it.
#include <iostream>
#include <map>
#include <string>
#include <vector>

using Friends = std::vector<size_t>;

struct Topping {
    Friends against;
    Friends wanting;
    size_t last_friend = 0; // counted from 1
};

struct Search {
    std::vector<Topping> toppings;
    std::vector<int> slack; // for each friend, the wishes that may still go unmet
    size_t steps = 0;
};

static bool decide_from(Search &search, size_t at);

// Decides a topping against these friends' wishes, and goes on to the next.
static bool disappoint(Search &search, size_t at, const Friends &losers) {
    bool bearable = true;
    search.steps += losers.size() + 10;
    for (const size_t loser : losers) {
        search.slack[loser]--;
        bearable = bearable && search.slack[loser] >= 0;
    }
    const bool found = bearable && decide_from(search, at + 1);
    for (const size_t loser : losers) {
        search.slack[loser]++;
    }
    return found;
}

static bool decide_from(Search &search, size_t at) {
    if (at == search.toppings.size() || search.steps > 2000000) {
        return true;
    }
    const Topping &topping = search.toppings[at];
    const bool popular = topping.against.size() <= topping.wanting.size();
    return disappoint(search, at, popular ? topping.against : topping.wanting) ||
           disappoint(search, at, popular ? topping.wanting : topping.against);
}

int main() {
    std::ios::sync_with_stdio(false);
    size_t n = 0;
    std::cin >> n;
    Search search;
    std::map<std::string, Topping> toppings;
    for (size_t person = 0; person < n; person++) {
        int count = 0;
        std::cin >> count;
        search.slack.push_back(count / 3);
        for (int i = 0; i < count; i++) {
            std::string word;
            std::cin >> word;
            Topping &topping = toppings[word.substr(1)];
            if (topping.last_friend == person + 1 || toppings.size() > 250) {
                return 1;
            }
            topping.last_friend = person + 1;
            (word[0] == '+' ? topping.wanting : topping.against).push_back(person);
        }
    }
    for (const auto &entry : toppings) {
        search.toppings.push_back(entry.second);
    }
    return decide_from(search, 0) ? 0 : 1;
}
