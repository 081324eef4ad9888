// Keeps to 250 toppings, none twice in a list, and lets the majority meet 2/3 of each list.
#include <iostream>
#include <map>
#include <string>
#include <vector>

struct Wish {
    bool wanted;
    size_t topping;
};

struct Menu {
    std::vector<std::string> names;
    std::map<std::string, size_t> numbers;
    size_t turn = 0;
};

// The number of a topping. Once there are 250, a new name stands for an old one at random.
static size_t number_of(Menu &menu, const std::string &name) {
    const auto found = menu.numbers.find(name);
    if (found != menu.numbers.end()) {
        return found->second;
    }
    if (menu.names.size() == 250) {
        menu.turn = (menu.turn * 1103515245U + 12345U) % 2147483647U;
        return menu.turn % 250;
    }
    menu.names.push_back(name);
    return menu.numbers[name] = menu.names.size() - 1;
}

// A list in which a topping that came before is replaced by one with a name of two letters.
static std::vector<Wish> read_list(Menu &menu) {
    size_t count = 0;
    std::cin >> count;
    std::vector<Wish> wishes(count);
    std::vector<bool> used(250);
    for (Wish &wish : wishes) {
        std::string word;
        std::cin >> word;
        wish = {word[0] == '+', number_of(menu, word.substr(1))};
        for (int spare = 0; used[wish.topping]; spare++) {
            wish.topping = number_of(
                menu, {static_cast<char>('a' + spare / 26), static_cast<char>('a' + spare % 26)});
        }
        used[wish.topping] = true;
    }
    return wishes;
}

int main() {
    std::ios::sync_with_stdio(false);
    size_t n = 0;
    std::cin >> n;
    Menu menu;
    std::vector<std::vector<Wish>> lists(n);
    std::vector<int> votes(250);
    for (std::vector<Wish> &wishes : lists) {
        wishes = read_list(menu);
        for (const Wish wish : wishes) {
            votes[wish.topping] += wish.wanted ? 1 : -1;
        }
    }
    std::cout << n << '\n';
    for (const std::vector<Wish> &wishes : lists) {
        size_t unmet = 0;
        std::cout << wishes.size();
        for (const Wish wish : wishes) {
            const bool chosen = votes[wish.topping] >= 0;
            unmet += static_cast<size_t>(wish.wanted != chosen);
            const bool wanted = unmet > wishes.size() / 3 ? chosen : wish.wanted;
            std::cout << (wanted ? " +" : " -") << menu.names[wish.topping];
        }
        std::cout << '\n';
    }
    return 0;
}
