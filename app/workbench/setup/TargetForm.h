#pragma once

#include "target/Target.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace basquin::ui {

class Label;

// What to test: the demo, a WAR that we launch, or a server that is running.
class TargetForm : public QWidget {
    Q_OBJECT

public:
    enum class Source { Demo, War, Url };

    TargetForm();

    Source source() const;
    void setSource(Source source);
    // The problem says what is still to fill in.
    Result<TargetSettings> settings() const;
    // JVM options and the environment are not stored with a campaign, so they stay as typed.
    void setSettings(const TargetSettings& target);

signals:
    void changed();
    void sourceChanged();

private:
    QWidget* makeWarFields();
    QWidget* makeUrlFields();
    Result<TargetSettings> warSettings() const;

    QComboBox* m_source;
    QLineEdit* m_application;
    QLineEdit* m_context;
    QLineEdit* m_includes;
    QLineEdit* m_jvmOptions;
    QPlainTextEdit* m_environment;
    QLineEdit* m_url;
};

} // namespace basquin::ui
