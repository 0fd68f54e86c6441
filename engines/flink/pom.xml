<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive-engines</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-flink</artifactId>
  <description>Writes Hive tables from Flink</description>

  <properties>
    <flink.version>1.20.3</flink.version>
    <flink.kafka.version>3.4.0-1.20</flink.kafka.version>
    <kafka.version>3.9.1</kafka.version>
    <!-- The tests that need servers and the shipped jar. All others run in "mvn test". -->
    <end-to-end.tests>DataStream|KafkaJob|Recovery|Sql|Values</end-to-end.tests>
    <test>*Test</test>
  </properties>

  <dependencies>
    <!-- A direct dependency, so that Maven prefers its library versions to deeper ones. -->
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-tables-hive</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-kafka</artifactId>
      <version>${flink.kafka.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-clients</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-base</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-runtime</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-api-java-bridge</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-planner-loader</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>io.netty</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- It brings Hive 4's own ORC, Parquet and Thrift, beside which the jar has to work. -->
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-sandbox-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Or a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <!-- The ready job's Kafka client is renamed too, so that Flink may have another. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>one-jar</id>
            <configuration>
              <artifactSet>
                <includes combine.children="append">
                  <include>org.apache.flink:flink-connector-kafka</include>
                  <include>org.apache.kafka:kafka-clients</include>
                  <!-- Native code cannot be renamed. Flink has Kafka's other codecs. -->
                  <include>com.github.luben:zstd-jni</include>
                </includes>
              </artifactSet>
              <filters combine.children="append">
                <filter>
                  <artifact>org.apache.flink:flink-connector-kafka</artifact>
                  <includes>
                    <include>org/apache/flink/connector/kafka/*.class</include>
                    <include>org/apache/flink/connector/kafka/lineage/**</include>
                    <include>org/apache/flink/connector/kafka/source/**</include>
                    <include>org/apache/flink/connector/kafka/util/AdminUtils*</include>
                    <include>META-INF/NOTICE</include>
                  </includes>
                </filter>
              </filters>
              <relocations combine.children="append">
                <relocation>
                  <pattern>org.apache.flink.connector.kafka</pattern>
                  <shadedPattern>io.dataxhive.shaded.org.apache.flink.connector.kafka</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.kafka</pattern>
                  <shadedPattern>io.dataxhive.shaded.org.apache.kafka</shadedPattern>
                </relocation>
              </relocations>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.dataxhive.flink.kafka.KafkaToHive</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- -Dtest overrides includes and excludes, so each execution narrows that parameter. -->
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <test>${test},!%regex[.*/(${end-to-end.tests})Test.class]</test>
            </configuration>
          </execution>
          <execution>
            <id>end-to-end</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <test>${test},!%regex[(?!.*/(${end-to-end.tests})Test.class).*]</test>
              <!-- The shipped jar stands in for this module's classes and all that it holds. -->
              <classesDirectory>${project.build.directory}/${project.build.finalName}.jar</classesDirectory>
              <classpathDependencyExcludes>
                <exclude>io.dataxhive:datax-hive-api</exclude>
                <exclude>io.dataxhive:datax-hive-formats</exclude>
                <exclude>io.dataxhive:datax-hive-runtime</exclude>
                <exclude>io.dataxhive:datax-hive-tables-hive</exclude>
                <exclude>io.airlift:aircompressor</exclude>
                <exclude>com.github.luben:zstd-jni</exclude>
                <exclude>org.apache.flink:flink-connector-kafka</exclude>
                <exclude>org.apache.hive:hive-standalone-metastore</exclude>
                <exclude>org.apache.hive:hive-storage-api</exclude>
                <exclude>org.apache.orc:*</exclude>
                <exclude>org.apache.parquet:*</exclude>
                <exclude>org.apache.thrift:*</exclude>
              </classpathDependencyExcludes>
              <systemPropertyVariables>
                <shipped.jar>${project.build.directory}/${project.build.finalName}.jar</shipped.jar>
              </systemPropertyVariables>
              <!-- Flink's start scripts open these packages too. -->
              <argLine>-Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1
                --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED
                --add-opens=java.base/java.time=ALL-UNNAMED</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The same sources make a second jar, as no Kafka connector suits both Flink 2 and Java 8. -->
      <id>flink2</id>
      <properties>
        <flink.version>2.3.0</flink.version>
        <!-- The last release that supports Flink 2.0. -->
        <flink.kafka.version>4.0.1-2.0</flink.kafka.version>
        <lint>all,-options,-classfile</lint>
      </properties>
      <build>
        <directory>${project.basedir}/target/flink2</directory>
        <finalName>datax-hive-flink2-${project.version}</finalName>
      </build>
    </profile>
  </profiles>
</project>
