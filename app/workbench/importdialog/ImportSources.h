#pragma once

#include "import/Crawl.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QSpinBox;
class QTabWidget;

namespace basquin::ui {

// What to import, and how: a file, pasted text or a crawl.
class ImportSources : public QWidget {
    Q_OBJECT

public:
    enum class Kind { File, Text, Crawl };

    ImportSources();

    Kind kind() const;
    // The file's path, or the text.
    std::string given() const;
    ImportOptions options() const;
    CrawlOptions crawlOptions() const;

    void chooseFile(const QString& path);
    // The busiest first.
    void offerOrigins(const std::vector<std::string>& origins);
    bool isCrawling() const { return m_crawling; }
    void setCrawling(bool crawling);

signals:
    void changed();
    void crawlToggled();

private:
    QWidget* makeFilePage();
    QWidget* makeTextPage();
    QWidget* makeCrawlPage();
    QWidget* makeFilters();
    void startAfresh();

    QTabWidget* m_tabs;
    QLineEdit* m_path;
    QPlainTextEdit* m_pasted;
    QLineEdit* m_start;
    QSpinBox* m_pages;
    QSpinBox* m_depth;
    QSpinBox* m_seconds;
    QPushButton* m_crawl;
    QComboBox* m_origin;
    QLineEdit* m_context;
    bool m_crawling = false;
};

} // namespace basquin::ui
