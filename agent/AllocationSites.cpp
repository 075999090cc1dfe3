// Where sampled objects were allocated. Only replays ask for this.
#include "Agent.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace basquin::agent {
namespace {

constexpr jint maxFrames = 192;
constexpr size_t maxSites = 16384;
constexpr size_t maxWitnesses = 64;

using Stack = std::vector<std::pair<jmethodID, jlocation>>;

struct Site {
    double bytes = 0;
    std::vector<jweak> witnesses; // some of the sampled objects, to see how many survive a collection
};

struct Samples {
    std::mutex mutex;
    std::map<Stack, Site> sites; // the empty stack collects what did not fit
    std::vector<jweak> growingClasses;
};

Samples& samples()
{
    static auto* instance = new Samples;
    return *instance;
}

jint lineOf(jmethodID method, jlocation location)
{
    jint count = 0;
    jvmtiLineNumberEntry* table = nullptr;
    if (jvmti->GetLineNumberTable(method, &count, &table) != JVMTI_ERROR_NONE)
        return -1;
    jvmtiLineNumberEntry best{-1, -1};
    for (jint i = 0; i < count; ++i) {
        if (table[i].start_location <= location && table[i].start_location > best.start_location)
            best = table[i];
    }
    jvmti->Deallocate(reinterpret_cast<unsigned char*>(table));
    return best.line_number;
}

// "class<TAB>method<TAB>file<TAB>line<LF>", or nothing once the class has been unloaded.
std::string describe(JNIEnv* jni, jmethodID method, jlocation location)
{
    jclass owner = nullptr;
    if (jvmti->GetMethodDeclaringClass(method, &owner) != JVMTI_ERROR_NONE)
        return {};
    char* signature = nullptr;
    char* name = nullptr;
    char* file = nullptr;
    jvmti->GetClassSignature(owner, &signature, nullptr);
    jvmti->GetMethodName(method, &name, nullptr, nullptr);
    jvmti->GetSourceFileName(owner, &file);
    jni->DeleteLocalRef(owner);
    std::string type = take(signature);
    if (type.size() > 2)
        type = type.substr(1, type.size() - 2);
    std::replace(type.begin(), type.end(), '/', '.');
    return type + '\t' + take(name) + '\t' + take(file) + '\t' + std::to_string(lineOf(method, location)) + '\n';
}

} // namespace

bool isGrowing(JNIEnv* jni, jclass type)
{
    const std::lock_guard lock(samples().mutex);
    const auto& classes = samples().growingClasses;
    return classes.empty() || std::ranges::any_of(classes, [&](jweak each) { return jni->IsSameObject(each, type); });
}

void recordSite(JNIEnv* jni, jobject object, double bytes)
{
    jvmtiFrameInfo frames[maxFrames];
    jint count = 0;
    if (jvmti->GetStackTrace(nullptr, 0, maxFrames, frames, &count) != JVMTI_ERROR_NONE)
        return;
    Stack stack;
    stack.reserve(static_cast<size_t>(count));
    for (jint i = 0; i < count; ++i)
        stack.emplace_back(frames[i].method, frames[i].location);

    const std::lock_guard lock(samples().mutex);
    auto& sites = samples().sites;
    if (sites.size() >= maxSites && !sites.contains(stack))
        stack.clear();
    Site& site = sites[stack];
    site.bytes += bytes;
    if (site.witnesses.size() < maxWitnesses)
        site.witnesses.push_back(jni->NewWeakGlobalRef(object));
}

} // namespace basquin::agent

using namespace basquin::agent;

extern "C" {

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_collectGarbage(JNIEnv*, jclass)
{
    jvmti->ForceGarbageCollection();
}

JNIEXPORT void JNICALL Java_com_basquin_boundary_NativeAgent_setGrowingClasses(JNIEnv* jni, jclass, jobjectArray array)
{
    const std::lock_guard lock(samples().mutex);
    for (jweak type : std::exchange(samples().growingClasses, {}))
        jni->DeleteWeakGlobalRef(type);
    for (jsize i = 0; i < jni->GetArrayLength(array); ++i)
        samples().growingClasses.push_back(jni->NewWeakGlobalRef(jni->GetObjectArrayElement(array, i)));
}

// Per site: a line with its bytes, its frames innermost first, and an empty line.
JNIEXPORT jstring JNICALL Java_com_basquin_boundary_NativeAgent_drainAllocations(JNIEnv* jni, jclass,
                                                                                 jboolean survivorsOnly)
{
    std::map<Stack, Site> sites;
    {
        const std::lock_guard lock(samples().mutex);
        sites.swap(samples().sites);
    }
    std::string text;
    for (const auto& [stack, site] : sites) {
        double survivors = 0;
        for (jweak witness : site.witnesses) {
            survivors += jni->IsSameObject(witness, nullptr) ? 0 : 1;
            jni->DeleteWeakGlobalRef(witness);
        }
        const double bytes = site.bytes * (survivorsOnly ? survivors / static_cast<double>(site.witnesses.size()) : 1);
        if (bytes <= 0)
            continue;
        text += std::to_string(std::llround(bytes)) + '\n';
        for (const auto& [method, location] : stack)
            text += describe(jni, method, location);
        text += '\n';
    }
    return jni->NewStringUTF(text.c_str());
}
}
