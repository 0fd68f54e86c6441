-- Registers the functions, once the jar is in this folder of Hive's default file system.
CREATE FUNCTION mysql_import AS 'io.dataxhive.mysql.udf.MysqlImport'
  USING JAR 'hdfs:///user/hive/udf/mysqludf/datax-hive-mysql-udf.jar';
CREATE FUNCTION mysql_batch_import AS 'io.dataxhive.mysql.udf.MysqlBatchImport'
  USING JAR 'hdfs:///user/hive/udf/mysqludf/datax-hive-mysql-udf.jar';
CREATE FUNCTION mysql_export AS 'io.dataxhive.mysql.udf.MysqlExport'
  USING JAR 'hdfs:///user/hive/udf/mysqludf/datax-hive-mysql-udf.jar';
