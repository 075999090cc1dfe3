<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d %level %logger %msg%n</pattern></encoder>
  </appender>
  <appender name="later" class="ch.qos.logback.classic.AsyncAppender">
    <appender-ref ref="console"/>
  </appender>
  <logger name="libraries" level="INFO"/>
  <root level="WARN"><appender-ref ref="later"/></root>
</configuration>
