#pragma once

#include <QSqlDatabase>
#include <QVariantList>

#include <stdexcept>

namespace basquin {

// One connection to a campaign's SQLite file, for one thread. Its methods throw Database::Error.
class Database {
public:
    struct Error : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    static std::string pathIn(const std::string& folder) { return folder + "/campaign.sqlite"; }

    explicit Database(const std::string& folder);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    // Returns the cells, row after row.
    std::vector<std::string> run(const char* statement, const QVariantList& values = {});
    // Does nothing outside a transaction, and never throws.
    void rollBack() { m_connection.rollback(); }

private:
    QSqlDatabase m_connection;
};

} // namespace basquin
