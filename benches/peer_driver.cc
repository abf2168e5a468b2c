// Times macroxue's bridge-solver inside one process, so that starting it is not counted. See test_peer.py.
//
// A line of input is a board: the trump, the leader, then the hands of South, West, North and East, all parted
// by commas. The output is North and South's tricks for each board, then the seconds spent solving.

#define main peer_main
#include "solver.cc"  // From the user's checkout.
#undef main

#include <chrono>
#include <iostream>
#include <sstream>

int main() {
  std::chrono::duration<double> spent{};
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream fields(line);
    auto next = [&fields] {
      std::string field;
      std::getline(fields, field, ',');
      return field;
    };
    std::vector<int> trump{CharToSuit(next()[0])}, leader{CharToSeat(next()[0])};
    Hands board;
    for (int place : {SOUTH, WEST, NORTH, EAST}) board[place] = ParseHand(next().c_str(), Cards());

    int answer = -1;
    auto start = std::chrono::steady_clock::now();
    Solve(board, trump, leader, [](int) {}, [&answer](int, int, int tricks) { answer = tricks; }, [](int) {});
    spent += std::chrono::steady_clock::now() - start;
    std::cout << answer << '\n';
  }
  std::cout << spent.count() << '\n';
}
