#include "engine/Background.h"

#include <QThread>

namespace basquin::ui {

Background::Background() = default;

Background::~Background()
{
    if (!m_thread)
        return;
    runAndWait([] {});
    m_thread->quit();
    m_thread->wait();
}

QObject* Background::worker()
{
    if (!m_thread) {
        m_thread = std::make_unique<QThread>();
        m_worker = std::make_unique<QObject>();
        m_worker->moveToThread(m_thread.get());
        m_thread->start();
    }
    return m_worker.get();
}

void Background::run(std::function<Continuation()> job)
{
    Q_ASSERT(!isBusy());
    m_busy = true;
    QMetaObject::invokeMethod(worker(), [this, job = std::move(job)] {
        post([this, continuation = job()] {
            m_busy = false;
            continuation();
        });
    });
}

void Background::runAndWait(const std::function<void()>& job)
{
    QMetaObject::invokeMethod(worker(), job, Qt::BlockingQueuedConnection);
}

void Background::post(Continuation continuation)
{
    QMetaObject::invokeMethod(this, std::move(continuation), Qt::QueuedConnection);
}

} // namespace basquin::ui
