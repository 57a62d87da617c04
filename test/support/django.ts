import { Application } from './application.js';
import { needs } from './needs.js';
import { freePort } from './redis.js';

/** Debian's interpreter, which sees Debian's packages. */
const PYTHON = '/usr/bin/python3';
const CATEGORIES = ['Yarn', 'Needles', 'Fabric'];
const CREDENTIALS = { username: 'admin', password: 'test-password' };

export const hasDjango = (tests: string) =>
  [PYTHON, '/usr/lib/python3/dist-packages/django'].every((name) => needs(name, tests));

const FILES = {
  'manage.py': `import os
from django.core.management import execute_from_command_line
os.environ['DJANGO_SETTINGS_MODULE'] = 'settings'
execute_from_command_line()
`,
  'settings.py': `SECRET_KEY = 'test'
DEBUG = True
USE_TZ = True
ROOT_URLCONF = 'urls'
STATIC_URL = '/static/'
DEFAULT_AUTO_FIELD = 'django.db.models.AutoField'
PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'db.sqlite3'}}
INSTALLED_APPS = ['shop'] + [
    'django.contrib.' + name for name in ['admin', 'auth', 'contenttypes', 'sessions', 'messages', 'staticfiles']]
MIDDLEWARE = [
    'django.contrib.sessions.middleware.SessionMiddleware',
    'django.middleware.common.CommonMiddleware',
    'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware',
    'django.contrib.messages.middleware.MessageMiddleware',
]
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True, 'OPTIONS': {
    'context_processors': [
        'django.template.context_processors.request',
        'django.contrib.auth.context_processors.auth',
        'django.contrib.messages.context_processors.messages',
    ]}}]
`,
  'urls.py': `from django.contrib import admin
from django.urls import path
urlpatterns = [path('admin/', admin.site.urls)]
`,
  'shop/__init__.py': '',
  'shop/models.py': `from django.db import models
class Product(models.Model):
    name = models.CharField(max_length=100)
    category = models.CharField(max_length=100)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    def __str__(self):
        return self.name
`,
  'shop/admin.py': `from django.contrib import admin
from .models import Product
admin.site.register(
    Product, list_display=['name', 'category', 'price'], list_filter=['category'], list_per_page=10, ordering=['id'])
`,
  'install.py': `import json, os, django
os.environ['DJANGO_SETTINGS_MODULE'] = 'settings'
django.setup()
from django.contrib.auth.models import User
from django.core.management import call_command
from shop.models import Product
call_command('migrate', run_syncdb=True, verbosity=0)
User.objects.create_superuser('${CREDENTIALS.username}', password='${CREDENTIALS.password}')
Product.objects.bulk_create(
    Product(**{name: value for name, value in record.items() if name != 'path'})
    for record in json.load(open('records.json')))
`,
};

/**
 * Debian's Django admin on loopback. `listPath` lists `recordCount` products, ten to a page, with sortable columns
 * and a filter. The form at `loginPath` accepts `credentials`. The caller must `close` it.
 */
export async function startDjango({ recordCount = 35 } = {}) {
  const application = new Application('django');
  const listPath = '/admin/shop/product/';
  const records = Array.from({ length: recordCount }, (_, index) => ({
    id: index + 1,
    name: `Product ${index + 1}`,
    category: CATEGORIES[index % CATEGORIES.length],
    price: (2.5 + ((index * 37) % 90)).toFixed(2),
    path: `${listPath}${index + 1}/change/`,
  }));
  const port = await freePort();
  await application.initialize(async () => {
    application.writeFiles({ ...FILES, 'records.json': JSON.stringify(records) });
    await application.runCommand(PYTHON, ['install.py']);
    await application.startServer(PYTHON, ['manage.py', 'runserver', '--noreload', `127.0.0.1:${port}`], port);
  });
  return {
    url: `http://127.0.0.1:${port}`,
    loginPath: '/admin/login/',
    listPath,
    credentials: CREDENTIALS,
    records,
    deleteSessions: () =>
      application.runCommand(PYTHON, [
        '-c',
        "import sqlite3; sqlite3.connect('db.sqlite3', isolation_level=None).execute('DELETE FROM django_session')",
      ]),
    close: () => application.close(),
  };
}
