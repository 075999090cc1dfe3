#include "fleet/Probes.h"

#include <QDataStream>
#include <QIODevice>

#include <bit>

namespace basquin {
namespace {

enum Block : quint8 { Header = 0x01, Session = 0x10, ClassData = 0x11 };
constexpr quint32 magicAndVersion = 0xC0C01007;

std::string readBytes(QDataStream& stream, qint64 size)
{
    if (size > stream.device()->bytesAvailable())
        stream.setStatus(QDataStream::ReadPastEnd);
    return stream.status() == QDataStream::Ok ? stream.device()->read(size).toStdString() : std::string();
}

template <typename Number>
Number read(QDataStream& stream)
{
    Number number = 0;
    stream >> number;
    return number;
}

uint32_t readCount(QDataStream& stream)
{
    uint32_t count = 0;
    for (unsigned shift = 0; shift < 28; shift += 7) {
        const auto byte = read<quint8>(stream);
        count |= (byte & 0x7FU) << shift;
        if (byte < 0x80)
            return count;
    }
    stream.setStatus(QDataStream::ReadCorruptData);
    return 0;
}

} // namespace

Result<Probes> Probes::fromBase64(const std::string& exec)
{
    QDataStream stream(QByteArray::fromBase64(QByteArray::fromStdString(exec)));
    Probes probes;
    while (!stream.atEnd()) {
        const qint64 start = stream.device()->pos();
        const auto block = read<quint8>(stream);
        if (block == Session && start > 0) {
            readBytes(stream, read<quint16>(stream) + 2 * qint64{sizeof(qint64)});
        } else if (block == ClassData && start > 0) {
            Probes one;
            Class& type = one.m_classes[read<quint64>(stream)];
            type.name = readBytes(stream, read<quint16>(stream));
            type.count = readCount(stream);
            type.bits = readBytes(stream, (type.count + 7) / 8);
            probes.merge(one);
        } else if (block != Header || read<quint32>(stream) != magicAndVersion) {
            stream.setStatus(QDataStream::ReadCorruptData);
        }
        if (stream.status() != QDataStream::Ok)
            return Problem{ExitCode::BadInput,
                           "the coverage is not in JaCoCo's exec format, at byte " + std::to_string(start)};
    }
    return probes;
}

std::string Probes::toBase64() const
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << quint8{Header} << magicAndVersion;
    for (const auto& [id, type] : m_classes) {
        stream << quint8{ClassData} << quint64{id} << static_cast<quint16>(type.name.size());
        stream.device()->write(QByteArray::fromStdString(type.name));
        uint32_t rest = type.count;
        for (; rest >= 0x80; rest >>= 7)
            stream << static_cast<quint8>(rest | 0x80);
        stream << static_cast<quint8>(rest);
        stream.device()->write(QByteArray::fromStdString(type.bits));
    }
    return bytes.toBase64().toStdString();
}

void Probes::merge(const Probes& more)
{
    for (const auto& [id, type] : more.m_classes) {
        Class& own = m_classes.try_emplace(id, type).first->second;
        for (size_t i = 0; own.bits.size() == type.bits.size() && i < own.bits.size(); ++i)
            own.bits[i] = static_cast<char>(own.bits[i] | type.bits[i]);
    }
}

int64_t Probes::hitCount() const
{
    int64_t count = 0;
    for (const auto& [id, type] : m_classes) {
        for (const char byte : type.bits)
            count += std::popcount(static_cast<unsigned char>(byte));
    }
    return count;
}

} // namespace basquin
