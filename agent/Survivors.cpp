// A weak reference to each sampled object, with the request that allocated it, to see which of them stay alive.
#include "Agent.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <vector>

namespace basquin::agent {
namespace {

constexpr size_t leastPurgeSize = 32768;
constexpr size_t maxSamples = 3 << 20;

struct Sample {
    jweak object = nullptr;
    float bytes = 0;
    jint group = 0;
    jint request = 0;
};

struct Table {
    std::mutex mutex;
    std::vector<Sample> samples;
    size_t purgeAt = leastPurgeSize;

    template <typename Predicate>
    void dropIf(JNIEnv* jni, Predicate unwanted)
    {
        std::erase_if(samples, [&](Sample& sample) {
            if (!unwanted(sample))
                return false;
            jni->DeleteWeakGlobalRef(sample.object);
            return true;
        });
    }

    void purge(JNIEnv* jni)
    {
        dropIf(jni, [jni](const Sample& sample) { return jni->IsSameObject(sample.object, nullptr); });
        // Every other one then stands for two, which keeps the sums true.
        if (bool drop = false; samples.size() > maxSamples / 2) {
            dropIf(jni, [&drop](Sample& sample) {
                sample.bytes *= 2;
                return drop = !drop;
            });
        }
        purgeAt = std::max(leastPurgeSize, 2 * samples.size());
        if (samples.capacity() > 2 * purgeAt)
            samples.shrink_to_fit();
    }
};

// Never destroyed: daemon threads still allocate while the process exits.
Table& table()
{
    static auto* instance = new Table;
    return *instance;
}

} // namespace

void recordSurvivor(JNIEnv* jni, jobject object, double bytes, jint group, jint request)
{
    jweak weak = jni->NewWeakGlobalRef(object);
    const std::lock_guard lock(table().mutex);
    table().samples.push_back({weak, static_cast<float>(bytes), group, request});
    if (table().samples.size() >= table().purgeAt)
        table().purge(jni);
}

} // namespace basquin::agent

using namespace basquin::agent;

extern "C" {

// For each group: its bytes, those from the requests in its range, and how many such requests left any. The ranges
// are triples of group, first request and last. Nothing in Java is allocated under the lock, which a sample would need.
JNIEXPORT jlongArray JNICALL Java_com_basquin_boundary_NativeAgent_survivors(JNIEnv* jni, jclass, jintArray triples)
{
    std::vector<jint> ranges(static_cast<size_t>(jni->GetArrayLength(triples)));
    jni->GetIntArrayRegion(triples, 0, static_cast<jsize>(ranges.size()), ranges.data());
    std::map<jint, std::map<jint, double>> bytesByRequest;
    {
        const std::lock_guard lock(table().mutex);
        table().purge(jni);
        for (const Sample& sample : table().samples)
            bytesByRequest[sample.group][sample.request] += static_cast<double>(sample.bytes);
    }
    std::vector<jlong> sums(ranges.size());
    for (size_t i = 0; i + 2 < ranges.size(); i += 3) {
        for (const auto& [request, bytes] : bytesByRequest[ranges[i]]) {
            const bool inRange = request >= ranges[i + 1] && request <= ranges[i + 2];
            sums[i] += std::llround(bytes);
            sums[i + 1] += inRange ? std::llround(bytes) : 0;
            sums[i + 2] += inRange ? 1 : 0;
        }
    }
    jlongArray result = jni->NewLongArray(static_cast<jsize>(sums.size()));
    if (result)
        jni->SetLongArrayRegion(result, 0, static_cast<jsize>(sums.size()), sums.data());
    return result;
}

// Fills the arrays with an even choice of the group's live samples, and returns how many that are.
JNIEXPORT jint JNICALL Java_com_basquin_boundary_NativeAgent_pickSurvivors(JNIEnv* jni, jclass, jint group, jint first,
                                                                           jint last, jobjectArray objects,
                                                                           jintArray requests, jfloatArray bytes)
{
    const auto room = static_cast<size_t>(jni->GetArrayLength(objects));
    const std::lock_guard lock(table().mutex);
    std::vector<const Sample*> all;
    for (const Sample& sample : table().samples) {
        if (sample.group == group && sample.request >= first && sample.request <= last)
            all.push_back(&sample);
    }
    const size_t wanted = std::min(room, all.size());
    jint count = 0;
    for (size_t i = 0; i < wanted; ++i) {
        const Sample& sample = *all[i * all.size() / wanted];
        jobject object = jni->NewLocalRef(sample.object);
        if (!object)
            continue;
        const float share = sample.bytes * static_cast<float>(all.size()) / static_cast<float>(wanted);
        jni->SetObjectArrayElement(objects, count, object);
        jni->SetIntArrayRegion(requests, count, 1, &sample.request);
        jni->SetFloatArrayRegion(bytes, count++, 1, &share);
        jni->DeleteLocalRef(object);
    }
    return count;
}

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_forgetSurvivors(JNIEnv* jni, jclass, jintArray array)
{
    std::vector<jint> groups(static_cast<size_t>(jni->GetArrayLength(array)));
    jni->GetIntArrayRegion(array, 0, static_cast<jsize>(groups.size()), groups.data());
    std::ranges::sort(groups);
    const std::lock_guard lock(table().mutex);
    table().dropIf(jni, [&](const Sample& sample) { return std::ranges::binary_search(groups, sample.group); });
    table().samples.shrink_to_fit();
}
}
