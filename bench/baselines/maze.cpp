// The baseline for maze, as a contestant would write it: an Euler tour with each move
// filed under its first lap, sorted queries, and a Fenwick tree. Time O((n + q) log n + q log q).
#include <algorithm>
#include <fstream>
#include <utility>
#include <vector>

namespace {

struct Maze {
    std::vector<std::vector<int>> neighbours, new_moves;
    std::vector<int> tour;

    void add_move(int room, int lap) {
        tour.push_back(room);
        new_moves[lap].push_back(static_cast<int>(tour.size()));
    }

    // With its own stack: a depth of 10^5 overflows the usual 8 MiB one.
    void explore() {
        struct Visit {
            int room, lap, back, turn;
        };
        std::vector<Visit> path{{1, 0, 0, 0}};
        while (tour.size() < 2 * (neighbours.size() - 2)) {
            int turn = ++path.back().turn;
            Visit visit = path.back();
            const std::vector<int> &list = neighbours[visit.room];
            int slot = (visit.back + turn) % static_cast<int>(list.size());
            if (visit.room != 1 && slot == visit.back) {
                add_move(list[slot], visit.lap);
                path.pop_back();
                continue;
            }
            int lap = visit.lap + (visit.back != 0 && (slot == 0 || slot > visit.back));
            const std::vector<int> &next = neighbours[list[slot]];
            auto back = std::find(next.begin(), next.end(), visit.room) - next.begin();
            add_move(list[slot], lap);
            path.push_back({list[slot], lap, static_cast<int>(back), 0});
        }
    }
};

struct Fenwick {
    static constexpr int size = 1 << 18;
    std::vector<int> tree = std::vector<int>(size);

    void add(int place) {
        for (; place < size; place += place & -place) {
            tree[place]++;
        }
    }

    int select(long long earlier) const {
        int place = 0;
        for (int step = size / 2; step > 0; step /= 2) {
            if (tree[place + step] <= earlier) {
                place += step;
                earlier -= tree[place];
            }
        }
        return place;
    }
};

} // namespace

int main() {
    std::ifstream input("MAZE.INP");
    std::ofstream output("MAZE.OUT");
    int rooms, query_count;
    input >> rooms >> query_count;
    Maze maze;
    maze.neighbours.resize(rooms + 1);
    maze.new_moves.resize(rooms);
    for (int room = 1; room <= rooms; room++) {
        int degree;
        input >> degree;
        maze.neighbours[room].resize(degree);
        for (int &neighbour : maze.neighbours[room]) {
            input >> neighbour;
        }
    }
    maze.explore();

    std::vector<std::pair<long long, int>> queries(query_count);
    for (int i = 0; i < query_count; i++) {
        input >> queries[i].first;
        queries[i].second = i;
    }
    std::sort(queries.begin(), queries.end());

    Fenwick made;
    std::vector<int> answers(query_count);
    long long before = 0, length = 0;
    int lap = 0;
    for (auto [moves, index] : queries) {
        while (length == 0 || (length < 2 * (rooms - 1) && moves > before + length)) {
            before += length;
            for (int place : maze.new_moves[lap++]) {
                made.add(place);
                length++;
            }
        }
        answers[index] = maze.tour[made.select((moves - before - 1) % length)];
    }
    for (int answer : answers) {
        output << answer << '\n';
    }
}
