#pragma once

#include <string>
#include <utility>
#include <variant>

namespace basquin {

enum class ExitCode { Clean = 0, Findings = 1, BadInput = 2, Untrustworthy = 3 };

// An expected failure. The message names the place, the cause and, where there is one, the remedy.
struct Problem {
    ExitCode code = ExitCode::BadInput;
    std::string message;
};

template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value)
        : m_outcome(std::move(value))
    {
    }
    Result(Problem problem)
        : m_outcome(std::move(problem))
    {
    }

    explicit operator bool() const { return m_outcome.index() == 0; }
    T& operator*() { return std::get<0>(m_outcome); }
    const T& operator*() const { return std::get<0>(m_outcome); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Problem& problem() const { return std::get<1>(m_outcome); }

private:
    std::variant<T, Problem> m_outcome;
};

} // namespace basquin
