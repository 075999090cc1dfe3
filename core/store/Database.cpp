#include "store/Database.h"

#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace basquin {

Database::Database(const std::string& folder)
    : m_connection(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
{
    m_connection.setDatabaseName(QString::fromStdString(pathIn(folder)));
}

Database::~Database()
{
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

std::vector<std::string> Database::run(const char* statement, const QVariantList& values)
{
    if (!m_connection.isOpen() && !m_connection.open())
        throw Error(m_connection.lastError().text().toStdString());
    QSqlQuery query(m_connection);
    query.setForwardOnly(true);
    const bool prepared = query.prepare(statement);
    for (const QVariant& value : values)
        query.addBindValue(value);
    std::vector<std::string> cells;
    if (prepared && query.exec()) {
        for (const int columns = query.record().count(); query.next();) {
            for (int column = 0; column < columns; ++column)
                cells.push_back(query.value(column).toByteArray().toStdString());
        }
    }
    if (query.lastError().isValid())
        throw Error(query.lastError().databaseText().toStdString());
    return cells;
}

} // namespace basquin
