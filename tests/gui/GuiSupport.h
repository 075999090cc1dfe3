#pragma once

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

namespace basquin::ui {

// Settings and campaigns go into a folder that ends with the test.
class PrivateHome : public QTemporaryDir {
public:
    PrivateHome()
    {
        qputenv("XDG_CONFIG_HOME", filePath("config").toUtf8());
        qputenv("XDG_DATA_HOME", filePath("data").toUtf8());
        QCoreApplication::setOrganizationName("basquin");
    }
};

// Finds a widget as assistive tools would.
template <typename Widget>
Widget* named(const QWidget& parent, const QString& name)
{
    for (Widget* widget : parent.findChildren<Widget*>()) {
        if (widget->accessibleName() == name)
            return widget;
    }
    qFatal("no widget is named %s", qPrintable(name));
}

inline QAbstractButton* button(const QWidget& parent, const QString& start)
{
    for (auto* candidate : parent.findChildren<QAbstractButton*>()) {
        if (candidate->text().remove('&').startsWith(start))
            return candidate;
    }
    qFatal("no button says %s", qPrintable(start));
}

inline bool shows(const QWidget& parent, const QString& text)
{
    return std::ranges::any_of(parent.findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->isVisible() && label->text().contains(text); });
}

inline void testEveryModel(QWidget& parent)
{
    for (auto* model : parent.findChildren<QAbstractItemModel*>()) {
        if (model->inherits(
                "QTreeModel")) // Qt's own, which fails the tester once a row of several columns has children
            continue;
        // It must go before the views do: a list widget's model calls into its view while both are destroyed.
        const auto* tester = new QAbstractItemModelTester(model);
        QObject::connect(&parent, &QObject::destroyed, [tester] { delete tester; });
    }
}

// Deals with each modal dialog that opens while it lives.
class Answerer : public QTimer {
public:
    explicit Answerer(const std::function<void(QDialog&)>& answer)
    {
        callOnTimeout([this, answer] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                ++asked;
                if (const auto* box = qobject_cast<QMessageBox*>(dialog))
                    question = box->text();
                answer(*dialog);
            }
        });
        start(5);
    }
    explicit Answerer(QMessageBox::StandardButton choice)
        : Answerer([choice](QDialog& dialog) { dynamic_cast<QMessageBox&>(dialog).button(choice)->click(); })
    {
    }

    int asked = 0;
    QString question;
};

} // namespace basquin::ui
