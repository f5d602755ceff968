#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace relalg::test::oracle {

/// The rolls that made one part of a query, and those of the parts within it.
struct rolls {
    std::vector<std::size_t> numbers;
    std::vector<rolls> parts;
};

/// Random choices that can be recorded, edited and played again. A roll that a recording lacks is 0, and generators
/// make their simplest choice on 0. So cutting a recording makes a smaller query that is still well formed.
class dice {
public:
    explicit dice(unsigned seed) : random_(seed) {}

    /// `recording` must outlive the dice.
    explicit dice(rolls const& recording) : replayed_(&recording) {}

    /// Uses the engine's own output, which is the same with every standard library.
    std::size_t below(std::size_t end) {
        std::size_t const position = made_.numbers.size();
        std::size_t roll = 0;
        if (replayed_ == nullptr) {
            roll = random_();
        } else if (position < replayed_->numbers.size()) {
            roll = replayed_->numbers[position];
        }
        return made_.numbers.emplace_back(roll % end);
    }

    bool one_in(std::size_t odds) { return below(odds) + 1 == odds; }

    template <class T>
    T pick(std::vector<T> const& choices) {
        return choices[below(choices.size())];
    }

    std::string pick(std::initializer_list<char const*> choices) { return choices.begin()[below(choices.size())]; }

    /// Keeps the rolls of `make` apart, so that changing them leaves all later rolls as they were.
    template <std::invocable Make>
    auto part(Make const& make) {
        static rolls const none;
        rolls const* const around = replayed_;
        if (around != nullptr) {
            replayed_ = made_.parts.size() < around->parts.size() ? &around->parts[made_.parts.size()] : &none;
        }
        rolls before = std::exchange(made_, {});
        auto result = make();
        before.parts.push_back(std::move(made_));
        made_ = std::move(before);
        replayed_ = around;
        return result;
    }

    /// The rolls since the last call.
    rolls take_recording() { return std::exchange(made_, {}); }

private:
    std::mt19937 random_;
    rolls const* replayed_ = nullptr;
    rolls made_;
};

}  // namespace relalg::test::oracle
