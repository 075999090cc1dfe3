#pragma once

#include "common/Json.h"
#include "dashboard/Driver.h"

#include <memory>
#include <mutex>

class QLockFile;

namespace basquin {

// What drivers have pushed, kept in a folder: two files for each run. Any thread may call it.
class Fleet {
public:
    // A file that cannot be read is left as it is, and named in `skipped`.
    static Result<std::unique_ptr<Fleet>> open(const std::string& folder, std::vector<std::string>& skipped);
    ~Fleet();

    // Takes a push, and gives the reply to it.
    Result<Json> take(const Json& push);
    // The newest first.
    Json campaigns() const;
    // Null when there is none.
    Json campaign(const std::string& key) const;
    std::optional<Finding> finding(const std::string& key, const std::string& id) const;

private:
    Fleet();
    Round roundNamed(const std::string& key) const;
    std::string roundFor(const Driver& newcomer) const;
    std::optional<Problem> load(const std::string& run);
    std::optional<Problem> save(const Driver& driver, bool findingsToo) const;

    std::string m_folder;
    std::unique_ptr<QLockFile> m_lock;
    mutable std::mutex m_mutex;
    std::map<std::string, Driver> m_drivers; // by run
};

} // namespace basquin
