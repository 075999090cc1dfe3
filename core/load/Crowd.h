#pragma once

#include "load/LoadWorker.h"

#include <thread>
#include <unordered_map>

namespace basquin {

// A few users who send in the background for as long as this lives. They are in no campaign's figures.
class Crowd {
public:
    struct Setup {
        ValveAddress address;
        Environment environment;
        RouteTable routes;
        SecretMasker* secrets = nullptr;
        Duration timeout{};
        int users = 2;
    };

    // The batch must not be empty.
    Crowd(Setup setup, std::vector<Recipe> batch);
    ~Crowd();

    // They take a batch's recipes in turn, and go on in a new one from the same place.
    void send(std::vector<Recipe> batch);
    // How many they have begun.
    int64_t firings() const { return m_firings; }
    // It has no steps if that request is not among their last few thousand.
    Recipe recipeOf(const std::string& requestId) const;

private:
    void remember(const std::string& requestId, const Recipe& recipe);

    LoadShare m_share;
    std::atomic<int64_t> m_firings = 0;
    mutable std::mutex m_mutex;
    std::vector<Recipe> m_batch;
    std::unordered_map<std::string, Recipe> m_sent;
    std::unordered_map<std::string, Recipe> m_sentBefore;
    std::jthread m_thread;
};

} // namespace basquin
