import { readdirSync, symlinkSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Application } from './application.js';
import { needs } from './needs.js';
import { freePort } from './redis.js';

const SOURCE_DIRECTORY = '/usr/share/wordpress';
const AUTHORS = ['Editorial Desk', 'Workshop Team', 'Field Reporter'];
const CATEGORIES = ['Weaving', 'Dyeing', 'Spinning', 'Tools'];
const MATERIALS = ['linen', 'wool', 'silk', 'hemp', 'cotton'];

export const hasWordPress = (tests: string) =>
  ['php', 'mariadbd', `${SOURCE_DIRECTORY}/wp-content/themes/twentytwentyone`].every((name) => needs(name, tests));

function createPost(index: number) {
  const number = index + 1;
  const material = MATERIALS[index % MATERIALS.length];
  const date = new Date(Date.UTC(2024, 0, 5 + index * 9, 9, 30)).toISOString();
  const slug = `working-with-${material}-part-${number}`;
  const paragraphs = [
    `Part ${number} of this series covers ${material}, from choosing the fibre to finishing the cloth, and explains which of the usual steps can safely be left out.`,
    `A sample of ${100 + number * 7} threads was washed, dried and measured again, because ${material} shrinks more along the warp than across it.`,
    `The notes for batch ${number} end with the settings that worked, so that the same cloth can be made again next season without another trial.`,
  ];
  return {
    title: `Working with ${material}, part ${number}`,
    slug,
    path: `/${date.slice(0, 10).replaceAll('-', '/')}/${slug}/`,
    /** ISO 8601, in UTC, which is the site's time zone. */
    date,
    author: AUTHORS[index % AUTHORS.length],
    category: CATEGORIES[index % CATEGORIES.length],
    tag: material,
    paragraphs,
    html: `<p>${paragraphs[0]}</p>\n<h2>Measurements</h2>\n<p>${paragraphs[1]}</p>\n<ul><li>Wash cold</li><li>Dry flat</li></ul>\n<p>${paragraphs[2]}</p>`,
    comments: index % 4 === 0 ? [`A reader's comment on part ${number}, which is not part of the post.`] : [],
  };
}

const createConfig = (url: string, databasePort: number, theme: string) => `<?php
define('DB_NAME', 'test');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', '127.0.0.1:${databasePort}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${url}');
define('WP_SITEURL', '${url}');
define('WP_DEFAULT_THEME', '${theme}');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`;

const OFFLINE_PLUGIN = `<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'Outbound requests are disabled'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
add_filter('emoji_svg_url', '__return_false');
remove_action('wp_head', 'print_emoji_detection_script', 7);
`;

const ROUTER = `<?php
define('ABSPATH', __DIR__ . '/site/');
$file = ABSPATH . ltrim(parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH), '/');
if (is_dir($file)) $file = rtrim($file, '/') . '/index.php';
if (is_file($file) && !str_ends_with($file, '.php')) return false;
require is_file($file) ? $file : ABSPATH . 'index.php';
`;

const INSTALLER = `<?php
define('ABSPATH', __DIR__ . '/site/');
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require ABSPATH . 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Loom Notes', 'admin', 'admin@example.com', true, '', 'test-password');
foreach ([1, 2, 3] as $id) wp_delete_post($id, true);
$wp_rewrite->set_permalink_structure('/%year%/%monthnum%/%day%/%postname%/');
create_initial_taxonomies();
foreach (json_decode(file_get_contents('posts.json')) as $post) {
  $login = sanitize_title($post->author);
  $id = wp_insert_post([
    'post_title' => $post->title, 'post_name' => $post->slug, 'post_content' => $post->html, 'post_status' => 'publish',
    'post_date' => gmdate('Y-m-d H:i:s', strtotime($post->date)), 'tags_input' => [$post->tag],
    'post_category' => [wp_create_category($post->category)],
    'post_author' => username_exists($login) ?: wp_insert_user([
      'user_login' => $login, 'user_pass' => 'test-password', 'display_name' => $post->author, 'role' => 'author',
    ]),
  ]);
  foreach ($post->comments as $text) {
    wp_insert_comment(['comment_post_ID' => $id, 'comment_content' => $text, 'comment_author' => 'Reader']);
  }
}
delete_option('rewrite_rules');
`;

/**
 * Debian's WordPress and its own MariaDB on loopback, with outbound requests disabled. It has `postCount` posts,
 * ten to a list page. `theme` may also be `twentytwentythree`, a block theme. The caller must `close` it.
 */
export async function startWordPress({ postCount = 25, theme = 'twentytwentyone' } = {}) {
  const application = new Application('wordpress');
  const posts = Array.from({ length: postCount }, (_, index) => createPost(index));
  const { directory } = application;
  let url = '';
  await application.initialize(async () => {
    const databaseArgs = [
      '--no-defaults',
      `--datadir=${directory}/database`,
      `--user=${userInfo().username}`,
      '--innodb-log-file-size=4M',
      '--innodb-flush-log-at-trx-commit=0',
    ];
    application.writeFiles({ 'database/test/db.opt': '' });
    const databasePort = await freePort();
    const networkArgs = [`--port=${databasePort}`, '--bind-address=127.0.0.1', `--socket=${directory}/database.sock`];
    const server = needs('mariadbd', 'WordPress tests') ?? 'mariadbd';
    await application.startServer(server, [...databaseArgs, ...networkArgs, '--skip-grant-tables'], databasePort);

    const port = await freePort();
    url = `http://127.0.0.1:${port}`;
    application.writeFiles({
      'site/wp-config.php': createConfig(url, databasePort, theme),
      'site/wp-content/mu-plugins/offline.php': OFFLINE_PLUGIN,
      'router.php': ROUTER,
      'install.php': INSTALLER,
      'posts.json': JSON.stringify(posts),
    });
    const linkedNames = readdirSync(SOURCE_DIRECTORY).filter((name) => !/^(\.|wp-config\.php|wp-content)/.test(name));
    for (const name of [...linkedNames, 'wp-content/themes']) {
      symlinkSync(join(SOURCE_DIRECTORY, name), join(directory, 'site', name));
    }
    await application.runCommand('php', ['install.php']);
    await application.startServer('php', ['-q', '-S', `127.0.0.1:${port}`, '-t', 'site', 'router.php'], port);
  });
  /** Runs the PHP statements `code` with WordPress loaded. */
  const runPhp = (code: string) =>
    application.runCommand('php', [
      '-r',
      `define('ABSPATH', getcwd() . '/site/'); require 'site/wp-config.php'; ${code}`,
    ]);
  return { url, posts, runPhp, writeFiles: application.writeFiles.bind(application), close: () => application.close() };
}
