<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss} [%thread] %-5level %logger{0} - %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="io.dataxhive" level="${SANDBOX_LOG:-INFO}"/>
  <logger name="org.apache.hadoop.util.NativeCodeLoader" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
