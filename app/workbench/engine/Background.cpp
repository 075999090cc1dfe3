#include "engine/Background.h"

#include <QThread>

namespace basquin::ui {

Background::Background() = default;

Background::~Background()
{
    if (m_thread)
        m_thread->wait();
}

void Background::run(std::function<Continuation()> job)
{
    Q_ASSERT(!isBusy());
    m_thread.reset(QThread::create([this, job = std::move(job)] {
        post([this, continuation = job()] {
            m_thread->wait();
            m_thread.reset();
            continuation();
        });
    }));
    m_thread->start();
}

void Background::post(Continuation continuation)
{
    QMetaObject::invokeMethod(this, std::move(continuation), Qt::QueuedConnection);
}

} // namespace basquin::ui
