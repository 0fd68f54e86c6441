CREATE DATABASE IF NOT EXISTS ods;

CREATE TABLE IF NOT EXISTS ods.orders (
  id       bigint,
  customer string,
  amount   decimal(12,2),
  paid     boolean,
  placed   timestamp,
  items    array<string>
)
PARTITIONED BY (dt string)
STORED AS ORC
TBLPROPERTIES ('transactional'='true', 'orc.compress'='SNAPPY');

CREATE EXTERNAL TABLE IF NOT EXISTS ods.order_files (
  id       bigint,
  customer string,
  amount   decimal(12,2)
)
PARTITIONED BY (dt string)
STORED AS PARQUET;
