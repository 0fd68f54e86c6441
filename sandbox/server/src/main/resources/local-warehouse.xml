<configuration>
  <property>
    <name>fs.file.impl</name>
    <value>io.dataxhive.sandbox.server.LocalWarehouse</value>
  </property>
</configuration>
